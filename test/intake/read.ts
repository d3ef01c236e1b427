import { Readable } from 'node:stream';
import { readReviews } from '../../src/intake/read-reviews.ts';

/** Everything that reading some content gives. Content may be text, bytes, or an iterable of chunks. */
export async function read(content, options = {}, source = {}) {
  const result = { reviews: [], rejected: [], notes: '' };
  const bytes = Readable.from(typeof content === 'string' ? Buffer.from(content) : content);
  const onNote = (note) => {
    result.notes += `${note}\n`;
  };
  for await (const batch of readReviews({ name: 'export.csv', bytes, ...source }, { ...options, onNote })) {
    result.reviews.push(...batch.submissions);
    result.rejected.push(...batch.rejected);
  }
  return result;
}

export const csv = (rows, separator = ',') =>
  rows
    .map((cells) =>
      cells
        .map((cell) => String(cell ?? ''))
        .map((cell) =>
          /["\r\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell,
        )
        .join(separator),
    )
    .join('\n');

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
