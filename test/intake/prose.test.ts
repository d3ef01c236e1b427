import { describe, expect, it } from 'vitest';
import { expectReadAs, lines, REVIEWS, table } from './invented.ts';
import { csv, read } from './read.ts';

const [FIRST] = REVIEWS;
const firstOf = async (content, options) => (await read(content, options)).reviews[0];

describe('a further column of the reviewer’s prose', () => {
  it.each([
    'Overall',
    'Suggestions',
    'Anything else?',
    'What problems does it solve?',
    'additional_comments',
  ])('is read beside the pros and cons: %s', (name) =>
    expectReadAs(
      table((r) => ({ [name]: r.text, Pros: r.pros, Cons: r.cons })),
      'text pros cons',
    ),
  );

  it('follows the first answer after a blank line, and the note names both', async () => {
    const { reviews, notes } = await read(
      table((r) => ({ 'Why that score?': r.text, 'Any other comments?': r.index === 1 ? 'N/A' : r.cons })),
    );
    expect(reviews.slice(0, 2).map(({ text }) => text)).toEqual([
      `${FIRST.text}\n\n${FIRST.cons}`,
      REVIEWS[1].text,
    ]);
    expect(notes).toContain('text = "Why that score?" + "Any other comments?"');
  });

  it('joins the side that it asks about', async () => {
    const file = table((r) => ({ Pros: r.pros, Cons: r.cons, 'What could we improve?': r.text }));
    expect((await firstOf(file)).cons).toBe(`${FIRST.cons}\n\n${FIRST.text}`);
  });

  it('is read in a script without spaces', async () => {
    const file = csv([
      ['评论', 'Anything else?'],
      ['电池很耐用', '屏幕在阳光下看不清'],
      ['很好', '表带一个月就断了'],
    ]);
    expect((await firstOf(file)).text).toBe('电池很耐用\n\n屏幕在阳光下看不清');
  });

  it.each(['Extra', 'Internal notes', 'review_english', 'Owner response', 'What is your address?'])(
    'is named in the notes where it may be another’s, and read on request: %s',
    async (name) => {
      const file = table((r) => ({ Review: r.text, [name]: r.cons }));
      const { reviews, notes } = await read(file);
      expect(reviews[0].text).toBe(FIRST.text);
      expect(notes).toContain(`prose that are not read: "${name}"`);
      expect((await firstOf(file, { map: [`text+=${name}`] })).text).toBe(`${FIRST.text}\n\n${FIRST.cons}`);
    },
  );

  it('is not read in the shop’s voice, whatever its name', () =>
    expectReadAs(
      table((r) => ({ Review: r.text, Comments: r.reply })),
      'text',
    ));

  it('is left alone once the text has been chosen', async () => {
    const file = table((r) => ({ Review: r.text, Suggestions: r.cons }));
    expect((await firstOf(file, { map: ['text=Review'] })).text).toBe(FIRST.text);
  });

  it('is the text where it is called a response and there is no other', () =>
    expectReadAs(
      table((r) => ({ Score: r.ten, Response: r.text })),
      'text rating:ten',
    ));
});

describe('words that two columns share count once', () => {
  it.each([
    (r) => `title: ${r.title}. liked: ${r.pros} disliked: ${r.cons}`,
    (r) => `${r.cons} ${r.pros}`.toLowerCase(),
    (r) => `Pros - ${r.pros}\nCons - ${r.cons}`,
  ])('where the text only joins the others: %#', (join) =>
    expectReadAs(
      table((r) => ({ title: r.title, pros: r.pros, cons: r.cons, review: join(r) })),
      'title pros cons',
    ),
  );

  it('where the text has more than the sides', async () => {
    const review = await firstOf(table((r) => ({ pros: r.pros, cons: r.cons, text: `${r.text} ${r.pros}` })));
    expect([review.text, review.pros, review.cons]).toEqual([
      `${FIRST.text} ${FIRST.pros}`,
      undefined,
      FIRST.cons,
    ]);
  });

  it('where a column is a cleaned or marked-up copy', () =>
    expectReadAs(
      lines((r) => ({ text: r.text, review_lower: r.text.toLowerCase(), body: `<p>${r.text}</p>` })),
      'text',
    ));

  it('where the text is a preview of a further column', () =>
    expectReadAs(
      table((r) => ({ review: `${r.text.slice(0, 30)}...More`, review_expanded: r.text })),
      'text',
    ));

  it('where the title is the start of the text', () =>
    expectReadAs(
      table((r) => ({ title: `${r.text.slice(0, 24)}…`, text: r.text })),
      'text',
    ));

  it('but a word or two may be shared by chance', async () => {
    const review = await firstOf('title,text,pros\nGreat,Great kettle for the price,Price');
    expect(review).toMatchObject({ title: 'Great', text: 'Great kettle for the price', pros: 'Price' });
  });
});
