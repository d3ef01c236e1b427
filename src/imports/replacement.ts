import type { ImportRecord } from '../messages/imports.ts';

type Made = Pick<ImportRecord, 'options' | 'sheet' | 'fileProduct'>;

/** Whether a new import of the same bytes corrects an earlier one. Another sheet or product is a separate import. */
export function corrects(later: Made, earlier: ImportRecord): boolean {
  return (
    !earlier.undoneAt &&
    later.sheet === earlier.sheet &&
    isOfSameProduct(later, earlier) &&
    readingOf(later) !== readingOf(earlier)
  );
}

function isOfSameProduct(a: Made, b: Made): boolean {
  const [first, second] = [a, b].map(({ options, fileProduct }) => options.product ?? fileProduct);
  if (first === second) return true;
  // A product column may be what was corrected.
  return (!first || !second) && !a.options.product && !b.options.product;
}

function readingOf({ options: { map = [], scale, encoding, dateOrder } }: Made): string {
  return JSON.stringify([map.toSorted(), scale, encoding, dateOrder]);
}
