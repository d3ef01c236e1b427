/** The invented reviews that release 0.1.0 was sent to make the stores in `stores/`. */
const at = (day: number) => new Date(Date.UTC(2026, 0, day)).toISOString();

/** An export with no ids. Its last two rows are alike. */
export const FILE = `review,stars,date
"The lid is flimsy, and it rattles.",2,2026-01-03
Boils fast and the handle stays cool.,5,2026-01-04
The spout drips like a marmoset.,1,2026-01-05
Good price for such a sturdy kettle.,4,2026-01-06
Der Deckel ist leider sehr schlecht verarbeitet.,2,2026-01-07
Good,5,2026-01-08
Good,5,2026-01-08
`;
/** The row of the file that was then deleted. */
export const DELETED_ROW = 'The spout drips like a marmoset.';

const lamp = (id: string, text: string, fields: object) => ({
  productId: 'lamp',
  id,
  text,
  rating: 3,
  ...fields,
});

export const DATED = lamp('dated', 'The shade smells of pangolin.', { createdAt: at(2) });
export const UNDATED = lamp('undated', 'The cord is thin as a narwhal.', { source: 'north' });
export const FAN = [1, 2, 3].map((n) => ({
  productId: 'fan',
  id: `f${n}`,
  text: 'The blades hum like an axolotl.',
  rating: n,
  createdAt: at(n),
}));

/** Each list was one request. */
export const REQUESTS = [
  [
    lamp('r1', 'The switch is stiff.', { source: 'north', createdAt: at(10) }),
    lamp('edited', 'The bulb is dim.', { createdAt: at(11) }),
    lamp('ahead', 'The base is heavy.', { createdAt: '2088-01-01' }),
    { productId: 'lamp', id: 'rating-ahead', rating: 3, createdAt: '2088-01-01' },
    DATED,
    UNDATED,
    ...FAN,
    { productId: '.', id: 'dot', text: 'The lid is good.', rating: 4 },
  ],
  [
    lamp('edited', 'The bulb is bright.', { createdAt: at(11), updatedAt: at(20) }),
    // That release ignored the first of these, and made a dead letter of the second.
    lamp('r1', 'The switch is smooth.', { source: 'north', createdAt: at(9) }),
    { productId: 'fan', id: 'old', text: 'As loud as a quokka.', createdAt: '1900-01-01T00:00:00+05:00' },
  ],
  [
    { productId: 'lamp', id: 'dated', deleted: true },
    { productId: 'lamp', id: 'undated', deleted: true },
    { type: 'product-deletion', productId: 'fan' },
  ],
];

/** Accepted last, and not applied: the first one stopped the embedded server, and again at each start. */
export const UNAPPLIED = [
  { productId: '😀'.repeat(256), id: '😀'.repeat(256), text: 'The lid is good.', rating: 5 },
  lamp('waiting', 'The arm is sturdy.', { createdAt: at(12) }),
];
