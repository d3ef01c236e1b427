import picocolors from 'picocolors';
import { jsonLines } from '../messages/json.ts';

/** Colour only where a person is looking: on a terminal, unless NO_COLOR or the terminal says otherwise. */
export const colors = picocolors.createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.stdout.hasColors(),
);

/** The reader has gone, as `head` does, so there is nothing left to do. */
export class OutputClosed extends Error {}

// A failed write is reported to its own callback; without a listener it would also be thrown.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu;

/** Users' text, with nothing that a terminal would obey. */
export function plain(text: string): string {
  return text.replace(CONTROLS, ' ');
}

export function warn(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

/** Writes to standard output as it stands, and waits until the reader has taken it. */
export function write(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else
        reject(error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED' ? new OutputClosed() : error);
    });
  });
}

export function print(text: string): Promise<void> {
  return write(`${text}\n`);
}

export function printJsonLines(messages: Iterable<unknown>): Promise<void> {
  // JSON leaves these controls bare, and some terminals obey them.
  return write(
    jsonLines(messages).replace(
      /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );
}
