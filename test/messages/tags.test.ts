import { expect, test } from 'vitest';
import { withoutTags } from '../../src/messages/tags.ts';

test.each([
  ['The [b]combat[/b], sadly, is <i>dull</i>.', 'The combat, sadly, is dull.'],
  ['<p>It leaks.</p><p>Sad</p>', 'It leaks.\nSad'],
  ['I don&#39;t like the &quot;caf&eacute;&quot; &amp; bar', 'I don\'t like the "café" & bar'],
  ['The **lid** and [its seal](https://example.com/a) leak', 'The lid and its seal leak'],
  ['Battery:** poor', 'Battery: poor'],
  ['Love it** but the lid is **awful', 'Love it but the lid is awful'],
  ['10/10** and **"quiet"**', '10/10 and "quiet"'],
  ['这个**很好**的', '这个很好的'],
  ['A 5** hotel, s***, sh** and f***ing', 'A 5** hotel, s***, sh** and f***ing'],
  ['A 5* hotel, f**k, <3 and [sic]', 'A 5* hotel, f**k, <3 and [sic]'],
])('%j is shown as %j', (text, shown) => expect(withoutTags(text)).toBe(shown));
