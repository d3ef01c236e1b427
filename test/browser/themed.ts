/** One unhappy review, too rare to be a theme. */
export const STRAY = 'My card was charged twice.';

/** What a review says, its rating, and how many say it. Each theme's wordings share a word to know it by. */
const SAID: [wordings: string[], rating: number, reviews: number][] = [
  [['The zipper broke after a week.', 'The zipper broke on the second night.'], 1, 40],
  [['The delivery was two weeks late.', 'The delivery came a week late.'], 2, 24],
  [['Customer service never answered my emails.', 'Customer service never replied to my email.'], 3, 12],
  [['Please add a bigger size.', 'I wish it came in a bigger size.'], 4, 16],
  [['It is quick and easy to set up.', 'It was very easy to set up.'], 5, 100],
  [['I am switching to Coleman.', 'My old Coleman was better.'], 3, 6],
  [[STRAY], 1, 1],
  [['Terrible.'], 1, 15],
];

const DAY_MS = 86_400_000;
const FIRST_DAY = Date.parse('2026-03-02T12:00:00Z');

/** Each kind of review is dealt out over four days in turn. Only the delivery is faulted in version 2. */
export const TENT = SAID.flatMap(([wordings, rating, reviews], kind) =>
  Array.from({ length: reviews }, (_, index) => ({
    productId: 'tent',
    id: `${kind}-${index}`,
    rating,
    text: wordings[index % wordings.length],
    version: kind === 1 || (rating === 5 && index < 24) ? '2' : '1',
    createdAt: new Date(FIRST_DAY + (index % 4) * DAY_MS).toISOString(),
  })),
);
