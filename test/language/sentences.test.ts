import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_SENTENCE_LENGTH, splitReview } from '../../src/language/sentences.ts';

const split = (text) => splitReview({ text }).map((sentence) => sentence.text);
const sides = (review) => splitReview(review).map(({ text, side }) => `${side ?? 'none'}: ${text}`);

describe('splitReview', () => {
  it.each([
    ['stops', 'It boils fast. Is it loud? Very!', ['It boils fast.', 'Is it loud?', 'Very!']],
    ['no space after a stop', 'Warm lining.Weak zip.nice hood', ['Warm lining.', 'Weak zip.', 'nice hood']],
    ['no capitals', 'plug it in. it works', ['plug it in.', 'it works']],
    ['a stop after a figure', 'I paid 40.Then it broke', ['I paid 40.', 'Then it broke']],
    ['line breaks', 'bright\r\nlight\n\ncheap', ['bright', 'light', 'cheap']],
    ['markup', 'Soft.<br /><br/>Thin<BR>Short&lt;br&gt;Odd', ['Soft.', 'Thin', 'Short', 'Odd']],
    ['bullets', '• quiet • small', ['quiet', 'small']],
    [
      'a list of dashes on one line',
      '- good pay - kind people -free lunch',
      ['good pay', 'kind people', 'free lunch'],
    ],
    ['a numbered list on one line', '1) sharp 2) light 3. cheap', ['sharp', 'light', 'cheap']],
    ['a closing quotation mark', 'They said "no." We left.', ['They said "no."', 'We left.']],
    ['an emoji after the stop', 'Love it! 😍', ['Love it! 😍']],
    ['Chinese', '很好用。电池不行！「真的吗？」对', ['很好用。', '电池不行！', '「真的吗？」', '对']],
    ['Hindi', 'फोन अच्छा है। बैटरी खराब है।', ['फोन अच्छा है।', 'बैटरी खराब है।']],
    ['Arabic', 'أين طلبي؟ الخدمة سيئة', ['أين طلبي؟', 'الخدمة سيئة']],
    [
      'Korean with no stops',
      '배송이 빨라서 좋아요 화면은 별로네요',
      ['배송이 빨라서 좋아요', '화면은 별로네요'],
    ],
    ['Thai, which has no stops', 'ส่งเร็วมากค่ะ แบตหมดไว', ['ส่งเร็วมากค่ะ', 'แบตหมดไว']],
    ['German abbreviations and dates', 'Kam z.B. am 3. Mai. Gut.', ['Kam z.B. am 3. Mai.', 'Gut.']],
    ['Russian abbreviations', 'Плохо, т.к. долго. Не беру.', ['Плохо, т.к. долго.', 'Не беру.']],
    ['nothing but punctuation', '... !!! ---', []],
  ])('handles %s', (_, text, sentences) => {
    expect(split(text)).toEqual(sentences);
  });

  it.each([
    'The 6.1 in. panel weighs 2 lbs. at most, i.e. very little.',
    'Dr. Okafor saw us at 9 a.m. sharp in room no. 4.',
    'Order it from example.com in the U.S. only.',
    'The soup was... cold',
    'A fine stand - but a short cable.',
    'It cost Rs. 900 (really!) and broke.',
    'I weighed the pros and cons: it stays.',
  ])('keeps whole: %s', (text) => {
    expect(split(text)).toEqual([text]);
  });

  it('reads title, text, pros and cons, and knows the last two by their side', () => {
    expect(sides({ cons: 'fan', pros: 'keys', text: 'A laptop', title: 'Fine' })).toEqual([
      'none: Fine',
      'none: A laptop',
      'pros: keys',
      'cons: fan',
    ]);
  });

  it.each([
    [
      'PROS\n* grip\n\n* price\nCONS -\n1. lid\n\nWe use it daily',
      ['pros: grip', 'pros: price', 'cons: lid', 'none: We use it daily'],
    ],
    [
      'Pros: grip, price Cons: lid. Overall fine.',
      ['pros: grip, price', 'cons: lid.', 'none: Overall fine.'],
    ],
    ['The good: view\nWhat I didn’t like: stairs', ['pros: view', 'cons: stairs']],
    ['Good\nBad - the lid', ['none: Good', 'none: Bad - the lid']],
  ])('follows the headings of %j', (text, expected) => {
    expect(sides({ text })).toEqual(expected);
  });

  it.each(['a.', '😀', '.', 'x', ' ', '1. ', 'Pros:', '<br', '- ', '\ud83d'])(
    'keeps every sentence short in 64 KiB of %j',
    (unit) => {
      const lengths = split(`ok ${unit.repeat(65_536 / unit.length)}`).map((text) => text.length);
      expect(Math.max(...lengths)).toBeLessThanOrEqual(MAX_SENTENCE_LENGTH);
    },
  );

  it('gives ordered, disjoint spans of the untouched text, and loses no word', () => {
    const piece = fc.oneof(
      fc.constantFrom(
        'lid',
        'lid'.repeat(70),
        '😀'.repeat(160),
        '.',
        '...',
        '!',
        ' ',
        '\n',
        '<br>',
        '- ',
        '1. ',
        '2) ',
      ),
      fc.constantFrom('Pros:', ' Cons: ', 'e.g.', '•', '"', 'The'),
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
        const text = pieces.join('');
        const sentences = splitReview({ text });
        let end = 0;
        for (const sentence of sentences) {
          expect(sentence.from).toBeGreaterThanOrEqual(end);
          expect(text.slice(sentence.from, sentence.to)).toBe(sentence.text);
          expect(sentence.text).toBe(sentence.text.trim());
          expect(sentence.text.isWellFormed()).toBe(true);
          end = sentence.to;
        }
        const count = (each) => each.split('d').length;
        expect(count(sentences.map((sentence) => sentence.text).join(''))).toBe(count(text));
      }),
      { numRuns: 500 },
    );
  });
});
