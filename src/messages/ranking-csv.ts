import type { Ranking } from './ranking.ts';

const HEADER =
  'productId,rank,aspect,importance,importanceLow,importanceHigh,impact,gain,reviews,positive,negative,neutral,evidence,terms';

/** One row per aspect, for a spreadsheet. */
export function rankingCsv(rankings: readonly Ranking[]): string {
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
      ].join(','),
    ),
  );
  return `${[HEADER, ...rows].join('\n')}\n`;
}

/**
 * An apostrophe keeps a spreadsheet from running the cell as a formula. One also follows a semicolon,
 * where a spreadsheet set to that separator would start a new cell.
 */
function textCell(text: string): string {
  const inert = text.replace(/\p{Cc}/gu, ' ').replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}
