import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { withoutMarkup } from '../../src/language/markup.ts';
import { splitReview } from '../../src/language/sentences.ts';
import { withoutTags } from '../../src/messages/tags.ts';

const tidy = (text) => text.replaceAll('\u200b', '').replace(/ +/g, ' ');
const sentencesOf = (text) => splitReview({ text }).map((sentence) => tidy(sentence.text));

describe('the words that are read', () => {
  it.each([
    ['[h1]Verdict[/h1]The [b]combat[/b] is superb', ['Verdict', 'The combat is superb']],
    ['[list][*]Fast menus[*]Dull maps[/list]', ['Fast menus', 'Dull maps']],
    [
      'See [url=https://example.com/a.b]my guide[/url] [img]https://example.com/a.png[/img]',
      ['See my guide'],
    ],
    ['<p class="x">The <a href="/a.b?c=1">lid</a> leaks</p><p>Sad</p>', ['The lid leaks', 'Sad']],
    ['The &lt;i&gt;lid&lt;/i&gt; leaks', ['The lid leaks']],
    ['The **lid** and [its seal](https://example.com/a.b) leak', ['The lid and its seal leak']],
    ['I don&#39;t like the caf&eacute;&nbsp;&amp; &quot;bar&quot;', ["I don't like the café & bar"]],
  ])('leave out the markup of %j', (text, expected) => expect(sentencesOf(text)).toEqual(expected));

  it.each([
    'A 5* hotel with 2* food',
    'This f**king lid is s**t',
    'It costs <a dollar and lasts >5 days',
    'My [wife] likes it <3',
    'Fish &chips; R&D',
  ])('are all of %j', (text) => expect(withoutMarkup(text)).toBe(text));

  it.each([
    ['☐ Beautiful graphics\n☑ Ugly graphics\n☐ Fine music\n\nI gave up.', ['Ugly graphics', 'I gave up.']],
    ['---{ Sound }--- ☐ Good ☑️ Bad ☐ Fine ---{ Price }--- ☑ Cheap ☐ Dear', ['Bad', 'Cheap']],
    ['Story\r\n[ ] Gripping\r\n[x] Dull\r\n[ ] None at all', ['Dull']],
    ['□ Sturdy lid\n□ Quiet', ['□ Sturdy lid', '□ Quiet']],
  ])('are the ticked lines of %j, if any is', (text, expected) =>
    expect(sentencesOf(text)).toEqual(expected),
  );

  it('are quoted without the half of a bold stretch that their sentence cuts off', () => {
    const text = '**The lid** leaks. It is **bad. Very bad** indeed. The base is **fine**';
    expect(splitReview({ text }).map(({ from, to }) => withoutTags(text.slice(from, to)))).toEqual([
      'The lid leaks.',
      'It is bad.',
      'Very bad indeed.',
      'The base is fine',
    ]);
  });

  it('keep the side of a heading in bold', () => {
    const text = '<b>Pros:</b><ul><li>grip</li><li>price</li></ul>[b]Cons:[/b]\n[*]lid';
    expect(splitReview({ text }).map(({ side }) => side)).toEqual(['pros', 'pros', 'cons']);
  });
});

it('every word stays at its offset', () => {
  const unit = fc.constantFrom(
    ...'<b>|</b>|<br>|[i]|[*]|**|&amp;|&#0;|&#128512;|&x|☐|☑|🔲|[x]|\n| |<|[|😀| lid '.split('|'),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      const plain = withoutMarkup(text);
      expect(plain).toHaveLength(text.length);
      for (const { index } of plain.matchAll(/lid/g)) expect(text.slice(index, index + 3)).toBe('lid');
    }),
    { numRuns: 2000, seed: 1 },
  );
});

it('a marked-up review has the mentions of the plain one', async () => {
  const texts = [
    'The combat is superb',
    'The [b]combat[/b] is superb',
    'The <strong>combat</strong> is superb',
    '☐ The music is awful\n☑ The combat is superb',
  ];
  const analyzer = await loadAnalyzer();
  const analyses = await analyzer.analyze(texts.map((text) => ({ productId: 'game', text })));
  for (const [index, { mentions }] of analyses.entries()) {
    const found = mentions.map(({ term, polarity, from, to }) => [
      term,
      polarity,
      texts[index].slice(from, to),
    ]);
    expect(found).toEqual([['combat', 'positive', 'combat']]);
  }
});

it('a term that spans a tag is as written, and names its aspect without the tag', async () => {
  const text = 'The <b>battery</b> life is superb';
  const [{ mentions }] = await (await loadAnalyzer()).analyze([{ productId: 'phone', text }]);
  expect(mentions.map(({ term, aspect }) => [term, aspect])).toEqual([['battery</b> life', 'battery']]);
});
