import { textCell } from './csv.ts';
import type { Ranking } from './ranking.ts';

const HEADER =
  'productId,rank,aspect,importance,importanceLow,importanceHigh,impact,gain,reviews,positive,negative,neutral,evidence,terms';

/** One row per aspect, for a spreadsheet. A `filter` is named in a last column. */
export function rankingCsv(rankings: readonly Ranking[], filter = ''): string {
  const rows = rankings.flatMap(({ productId, aspects }) =>
    aspects.map((aspect, index) =>
      [
        textCell(productId),
        index + 1,
        textCell(aspect.id),
        aspect.importance,
        ...aspect.interval,
        aspect.impact,
        aspect.gain,
        aspect.reviews,
        aspect.positive,
        aspect.negative,
        aspect.neutral,
        aspect.evidence,
        textCell(aspect.terms.join(' | ')),
        ...(filter ? [textCell(filter)] : []),
      ].join(','),
    ),
  );
  return `${[filter ? `${HEADER},filter` : HEADER, ...rows].join('\n')}\n`;
}
