const DAY_MS = 86_400_000;
const DAYS = 120;
const PER_DAY = 4;

export const MARKUP = '<img src=x onerror=ran=1></script><b>bold</b>';
/** In a review, the known tags are left out and the rest stays as its characters. */
export const SHOWN_MARKUP = '</script>bold';
/** An id that breaks any address or path that is put together carelessly. */
export const ODD_ID = 'a/b?c=1&d#50% <i>ü</i>';

/**
 * Four reviews a day. One complains of the battery and gives two stars; one praises the battery, and two the
 * handle. In the last four days, version 2.0 brings 24 complaints about the cable.
 */
function kettle() {
  const today = Math.floor(Date.now() / DAY_MS);
  const usual = [
    { rating: 2, text: 'The battery is terrible.' },
    { rating: 5, text: 'The battery is excellent.' },
    { rating: 5, text: 'The handle is excellent.' },
    { rating: 4, text: 'The handle is great. The price is great.' },
  ];
  const review = (day, index, content) => ({
    productId: 'kettle',
    productName: 'Brio Kettle',
    category: 'kitchen',
    id: `${day}-${index}`,
    version: day < DAYS - 4 ? '1.0' : '2.0',
    createdAt: new Date((today - DAYS + day) * DAY_MS + index * 60_000).toISOString(),
    ...content,
  });
  return Array.from({ length: DAYS }, (_, day) =>
    [...usual, ...Array(day < DAYS - 4 ? 0 : 6).fill({ rating: 1, text: 'The cable is terrible.' })].map(
      (content, index) => review(day, index, content),
    ),
  ).flat();
}

export const KETTLE_REVIEWS = DAYS * PER_DAY + 24;

/**
 * More reviews than the kettle, but no alert and no dates. All of its reviewers weigh the sound. Half of
 * them also weigh both design and price, and the others neither, so those two are correlated.
 */
const toaster = Array.from({ length: 1080 }, (_, index) => {
  const [design, price, sound] = [1, 3, 9].map((step) => (Math.floor(index / step) % 3) - 1);
  const sentences = Object.entries({ design, price, sound }).map(([aspect, opinion]) =>
    opinion ? `The ${aspect} is ${opinion > 0 ? 'excellent' : 'terrible'}. ` : '',
  );
  return {
    productId: 'toaster',
    category: 'kitchen',
    id: `${index}`,
    rating: 3 + sound + ((index % 2) * (design + price)) / 2,
    text: sentences.join(''),
  };
});

const marked = Array.from({ length: 6 }, (_, index) => ({
  productId: ODD_ID,
  productName: `Name ${MARKUP}`,
  id: `${index}`,
  rating: 1,
  text: `The screen is terrible ${MARKUP}`,
}));

export const REVIEWS = [...kettle(), ...toaster, ...marked];
