/** Excel reads a CSV file as UTF-8 only after this. */
export const BYTE_ORDER_MARK = '\ufeff';

/**
 * An apostrophe keeps a spreadsheet from running the cell as a formula. One also follows a semicolon,
 * where a spreadsheet set to that separator would start a new cell.
 */
export function textCell(text: string): string {
  if (!/[\p{Cc};"]|^[\s=+\-@＝＋－＠]/u.test(text)) return `"${text}"`;
  const inert = text.replace(/\p{Cc}/gu, ' ').replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}
