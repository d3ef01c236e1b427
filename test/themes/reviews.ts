/** Reviews of an invented blender, written for these tests and in no training data. */
export const SAID = {
  leak: [
    'It leaks from the bottom of the jug.',
    'Smoothie drips out underneath and pools on the counter.',
    'The jug started leaking at the base after a week.',
    'Liquid seeps through the seal every time I use it.',
    'Leaks everywhere.',
    'I found a puddle under it because the jar leaks.',
    'The seal lets soup dribble down onto the base.',
    'Leaking from day one.',
  ],
  loud: [
    'It is so loud that it wakes the baby.',
    'The noise is deafening.',
    'Sounds like a jet engine in my kitchen.',
    'Far too noisy to use in the morning.',
    'I need earplugs when it runs, it is that loud.',
    'Way too loud.',
  ],
  support: [
    'Customer service never answered my emails.',
    'I wrote to support three times and got no reply.',
    'Nobody at the company responds to messages.',
    'No response from their support team in two weeks.',
    'Support ignores you.',
  ],
  clean: [
    'It is very easy to clean.',
    'Cleaning it takes ten seconds.',
    'Cleanup is a breeze.',
    'So simple to wash afterwards.',
    'Easy to rinse and clean.',
  ],
  vague: [
    'Terrible blender.',
    'Worst thing I ever bought.',
    'Awful, do not buy.',
    'Total junk.',
    'I hate it.',
  ],
};

export const SHORT_CORD = [
  'The cord is too short.',
  'The power cable barely reaches the socket.',
  'Very short cord.',
  'I need an extension lead because the cord is so short.',
  'The cable is not long enough for my counter.',
  'Its power cord is tiny and will not reach the outlet.',
  'Annoyingly short power cable.',
  'The cord does not reach the wall.',
  'Cord length is far too short.',
  'The short cord means it has to sit by the outlet.',
];

const RATINGS = { leak: 1, loud: 3, support: 2, clean: 5, vague: 1 };

export const reviewsOf = (matter, texts, rating) =>
  texts.map((text, index) => ({
    productId: 'blender',
    id: `${matter}-${index}`,
    text,
    rating,
    source: index % 2 === 0 ? 'shop' : 'market',
    createdAt: `2026-0${1 + (index % 3)}-10T00:00:00Z`,
  }));

export const REVIEWS = Object.entries(SAID).flatMap(([matter, texts]) =>
  reviewsOf(matter, texts, RATINGS[matter]),
);

export const idsOf = (matter) => REVIEWS.map(({ id }) => id).filter((id) => id.startsWith(matter));
