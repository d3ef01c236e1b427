import { setImmediate } from 'node:timers/promises';
import { requestGate } from '../intake/ids.ts';
import { Rejections } from '../intake/rejections.ts';
import type { Receipt } from '../messages/api.ts';
import { parseMessage, TOO_LARGE } from '../messages/json.ts';
import { MAX_REQUEST_ENTRIES } from '../messages/limits.ts';
import type { Submission } from '../messages/review.ts';
import { type BodyEntry, entriesOf } from './body-entries.ts';
import { HttpError } from './errors.ts';

const ENTRIES_PER_TURN = 1000;

export function checkEntryCount(count: number): void {
  if (count > MAX_REQUEST_ENTRIES)
    throw new HttpError(
      413,
      `The request is over the limit of ${MAX_REQUEST_ENTRIES} entries. Send it in parts.`,
    );
}

/** Reads one review, a JSON array or JSON Lines: the submissions that passed, and why the others did not. */
export async function readBody(body: Buffer): Promise<{ submissions: Submission[]; receipt: Receipt }> {
  const entries: BodyEntry[] = [];
  for (const entry of entriesOf(new TextDecoder().decode(body))) checkEntryCount(entries.push(entry));

  const gate = requestGate();
  const submissions: Submission[] = [];
  const rejections = new Rejections();
  for (const [index, { json, line }] of entries.entries()) {
    if (index % ENTRIES_PER_TURN === ENTRIES_PER_TURN - 1) await setImmediate();
    const { value, cause: fault } = parseMessage(json);
    // Only JSON Lines can go on past an entry that is broken.
    if (fault && fault !== TOO_LARGE && line === undefined)
      throw new HttpError(400, `The body is ${fault}${entries.length > 1 ? ` (in entry ${index})` : ''}`);
    const { submission, cause } = fault === undefined ? gate(value) : { submission: undefined, cause: fault };
    if (submission) submissions.push(submission);
    else rejections.add({ index, line, cause });
  }
  return { submissions, receipt: { accepted: submissions.length, ...rejections.listed() } };
}
