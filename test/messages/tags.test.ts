import { expect, test } from 'vitest';
import { withoutTags } from '../../src/messages/tags.ts';

test.each([
  ['The [b]combat[/b], sadly, is <i>dull</i>.', 'The combat, sadly, is dull.'],
  ['<p>It leaks.</p><p>Sad</p>', 'It leaks.\nSad'],
  ['I don&#39;t like the &quot;caf&eacute;&quot; &amp; bar', 'I don\'t like the "café" & bar'],
  ['The **lid** and [its seal](https://example.com/a) leak', 'The lid and its seal leak'],
  ['A 5* hotel, f**k, <3 and [sic]', 'A 5* hotel, f**k, <3 and [sic]'],
])('%j is shown as %j', (text, shown) => expect(withoutTags(text)).toBe(shown));
