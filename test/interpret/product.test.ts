import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { wordsDigest } from '../../src/messages/words-digest.ts';
import { ReviewSet } from '../../src/store/review-set.ts';
import { annotated, rowsOf, rulesFrom, saidIn, times } from './reviews.ts';

describe("a product's domain", () => {
  const short = annotated('Little [-room]');
  const telling = (count) => times(count, 'The engine and the brakes are fine');

  it('comes from the text of its other reviews', () => {
    expect(saidIn([short])).toBe('-room');
    expect(saidIn([short, ...telling(2)])).toBe('-space');
  });

  it('comes from a field that only its other reviews have', () => {
    expect(saidIn([short, annotated('Fine', { category: 'cars' })])).toBe('-space');
  });

  it('is not decided by a stray review', () => {
    expect(saidIn([short, ...telling(2), ...times(300, 'Fine')])).toBe('-room');
  });

  it('overrules a review whose own words mislead', () => {
    const aside = annotated('The [-server] was slow, so no dessert from the chef');
    expect(saidIn([aside])).toBe('-staff');
    expect(saidIn([aside, ...times(3, 'I like this app')])).toBe('-server');
  });

  it('makes an aspect of a word that would have been the product', () => {
    const review = annotated('The [-app] hangs');
    expect(saidIn([review])).toBe('');
    expect(saidIn([review, ...times(2, 'I like this doorbell')])).toBe('-app');
  });

  it("leaves another tagger's aspects, and one that a user's stage has changed", () => {
    expect(saidIn([{ ...short, analyzer: undefined }, ...telling(2)])).toBe('-room');
    expect(saidIn([{ ...short, mentions: [{ ...short.mentions[0], aspect: 'cabin' }] }, ...telling(2)])).toBe(
      '-cabin',
    );
  });
});

describe("a product's own name", () => {
  it('comes from the title that other reviews give, also an earlier one', () => {
    const review = annotated('The [-veltro] and the [-zorbix] and the [-stand]');
    const titled = [
      ...times(3, 'Fine', { productName: 'Veltro Monitor' }),
      annotated('Fine', { productName: 'Zorbix Monitor' }),
    ];
    expect(saidIn([review])).toBe('-veltro -zorbix -stand');
    expect(saidIn([review, ...titled])).toBe('-stand');
  });

  it.each([
    ['Old Anchor', 2, ''],
    ['Old Anchor', 0, '+anchor'],
    ['anchor', 2, '+anchor'],
    ['ANCHOR', 2, '+anchor'],
  ])(
    'may be "%s" if that stands %i times for the whole product, and then reads "%s"',
    (term, general, said) => {
      const fields = { productName: 'Room 7' };
      expect(saidIn([...times(12, `[+${term}]`, fields), ...times(general, `[+!${term}]`, fields)])).toBe(
        said,
      );
    },
  );

  it('is a name that a tenth of the reviews judge, unless the taxonomy lists it', () => {
    const named = times(5, 'We love [+Marram]');
    expect(saidIn(named)).toBe('');
    expect(saidIn([...named, ...times(60, 'Fine')])).toBe('+marram');
    expect(saidIn(named, { split: ['marram'] })).toBe('+marram');
  });
});

describe('spellings', () => {
  it('are one aspect under the commonest', () => {
    const reviews = [annotated('The [-plugin]'), ...times(2, 'The [-plug-ins]')];
    expect(saidIn(reviews.slice(0, 1))).toBe('-plugin');
    expect(saidIn(reviews)).toBe('-plug-in');
  });

  it('include the word written apart, unless the joined one is a rare slip', () => {
    const [apart, joined] = ['The [-snooze knob]', 'The [-snoozeknob]'];
    expect(saidIn([annotated(apart), ...times(2, joined)])).toBe('-snoozeknob');
    expect(saidIn([annotated(joined), ...times(2, apart)])).toBe('-snooze knob');
    expect(saidIn([...times(11, apart), annotated(joined)])).toBe('-knob');
  });
});

it.each([
  ['[-bass sound]', '[-basssound]', '-sound'],
  ['[-zorb 13]', '[-zorb13]', '-zorb'],
])('a slip takes nothing from a known aspect, and no figure joins a word: %s', (term, slip, said) => {
  expect(saidIn([annotated(term), annotated(slip)])).toBe(said);
});

it("a known aspect is not the product's name, however it is written", () => {
  const fields = { category: 'hotels' };
  expect(saidIn([...times(12, '[-TV]', fields), ...times(2, '[+!TV]', fields)])).toBe('-tv');
});

describe('taxonomies on top of each other', () => {
  it.each([
    [[{ rename: { price: 'value' } }, { rename: { value: 'cost' } }], '[-price]', '-cost'],
    [[{ merge: { power: ['battery'] } }, { ignore: ['power'] }], '[-battery life]', ''],
    [[{ merge: { power: ['battery'] } }, { split: ['battery'] }], '[-battery life]', '-battery'],
    [[{ split: ['battery life'] }, { merge: { power: ['battery'] } }], '[-battery life]', '-battery life'],
    [[{ ignore: ['delivery'] }, { split: ['delivery'] }], '[-shipping]', '-delivery'],
    [[{ rename: { lid: 'price', price: 'lid' } }], '[-lid] [+price]', '-price +lid'],
  ])('%j read %s as "%s"', (taxonomies, marked, said) => {
    expect(saidIn([annotated(marked)], ...taxonomies)).toBe(said);
  });

  it("count a merged aspect's praise and complaint as one stance", () => {
    expect(saidIn([annotated('[-cart] [+basket] [-bag]')], { merge: { cart: ['basket', 'bag'] } })).toBe(
      '-cart',
    );
  });
});

describe('a correction', () => {
  const fields = { id: 'a', source: 'shop' };
  const review = annotated('The [-lid] is no bad [-lid].| Low [+price].', fields);
  const place = { reviewId: 'a', source: 'shop', field: 'text', from: 4, to: 7, digest: wordsDigest('lid') };
  const corrections = [{ ...place, aspect: 'spout', polarity: 'positive' }];

  it("replaces its sentence's mentions of the aspect", () => {
    expect(saidIn([review], { corrections })).toBe('+spout +price');
    expect(saidIn([review], { corrections: [{ ...corrections[0], aspect: null }] })).toBe('+price');
  });

  it('holds under a model that tags other words, or none', () => {
    expect(saidIn([annotated('[-The lid] is no bad lid.| Low price.', fields)], { corrections })).toBe(
      '+spout',
    );
    expect(saidIn([annotated('The lid is no bad lid. Low price.', fields)], { corrections })).toBe('+spout');
  });

  it('follows a later merge', () => {
    expect(saidIn([review], { corrections, merge: { nozzle: ['spout'] } })).toBe('+nozzle +price');
  });

  it("is void once other words stand there, and for another source's review", () => {
    expect(saidIn([annotated('The [-box] is bad.', fields)], { corrections })).toBe(
      saidIn([annotated('The [-box]')]),
    );
    expect(saidIn([{ ...review, source: 'forum' }], { corrections })).toBe('-lid +price');
  });
});

it('gives the same rows whatever the order of reviews, deletions, rules and revisions', () => {
  const anyReview = fc
    .tuple(
      fc.constantFrom(
        '[-room]',
        '[+Marram]',
        '[+!Marram]',
        '[-plugin] [+kids]',
        '[-plug-in]',
        '[+plug in]',
        '[-app]',
        '[-server]',
      ),
      fc.constantFrom('', '', ' this car', ' this doorbell', ' waiter and chef'),
      fc.constantFrom({}, {}, {}, {}, {}, {}, { productName: 'Marram' }, { category: 'apps' }),
    )
    .map(([term, rest, fields]) => annotated(term + rest, fields));
  const anyTaxonomy = fc.constantFrom({}, { merge: { room: ['plugin', 'kids'] } }, { ignore: ['space'] });
  const anyStep = fc.record({ review: anyReview, passes: fc.boolean(), taxonomy: fc.option(anyTaxonomy) });
  const byId = (rows) => Object.fromEntries(rows.map((row) => [row.id, row]));
  fc.assert(
    fc.property(fc.array(anyStep, { maxLength: 30, size: 'max' }), anyTaxonomy, (steps, last) => {
      const set = new ReviewSet();
      const seen = set.attach({
        rows: new Set(),
        add(row) {
          this.rows.add(row);
        },
        remove(row) {
          expect(this.rows.delete(row)).toBe(true);
        },
      });
      for (const { review, taxonomy } of steps) {
        set.put({ id: review.id, current: [review] });
        if (!taxonomy) continue;
        set.interpreter.rules = rulesFrom(taxonomy);
        set.revise();
      }
      for (const { review, passes } of steps) if (passes) set.put({ id: review.id, current: [] });
      set.interpreter.rules = rulesFrom(last);
      set.revise();
      const kept = steps.filter(({ passes }) => !passes).map(({ review }) => review);
      expect(byId([...seen.rows])).toEqual(byId(rowsOf(kept.toReversed(), last)));
    }),
  );
});
