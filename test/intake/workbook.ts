import { strToU8, zipSync } from 'fflate';

/** An XLSX file with the given XML for each sheet's rows, and any other parts. */
export function workbook(sheets, parts = {}, properties = '') {
  const names = Object.keys(sheets);
  const files = {
    'xl/workbook.xml': `<workbook>${properties}<sheets>${names.map((name, index) => `<sheet name="${name}" r:id="r${index}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => `<Relationship Id="r${index}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/s${index}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/worksheets/s${index}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
    ...parts,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])), {
      level: 1,
    }),
  );
}

export const sheetOf = (rows) =>
  rows
    .map((cells) =>
      cells.map((cell) =>
        typeof cell === 'number' ? `<c><v>${cell}</v></c>` : `<c t="inlineStr"><is><t>${cell}</t></is></c>`,
      ),
    )
    .map((cells) => `<row>${cells.join('')}</row>`)
    .join('');
