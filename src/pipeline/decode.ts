import { map, type OperatorFunction } from 'rxjs';
import { Change, type Version, versionOf } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { causeOf, describeIssues } from '../messages/errors.ts';
import { ratingFault } from '../messages/incoming.ts';
import { reviewTime } from '../messages/review.ts';
import { deadLetter } from './dead-letter.ts';
import type { OpinionsBatch } from './ports.ts';

export interface Decoded extends Omit<OpinionsBatch, 'records'> {
  versions: Version[];
  deadLetters: DeadLetter[];
}

/** Checks what the opinions log holds. */
export function decodeChanges(): OperatorFunction<OpinionsBatch, Decoded> {
  return map(({ records, ...batch }) => {
    const decoded: Decoded = { ...batch, versions: [], deadLetters: [] };
    for (const record of records) {
      if ('heading' in record) {
        decoded.versions.push(record);
        continue;
      }
      const change = decode(record.value);
      if (typeof change === 'string') decoded.deadLetters.push(deadLetter('ranker', record, change));
      else decoded.versions.push(versionOf(change));
    }
    return decoded;
  });
}

function decode(json: string): Change | string {
  try {
    const { data, error } = Change.safeParse(JSON.parse(json));
    return data ? (faultOf(data) ?? data) : describeIssues(error);
  } catch (error) {
    return `not valid JSON: ${causeOf(error)}`;
  }
}

/** What the schema cannot say, but later stages rely on. */
function faultOf(change: Change): string | undefined {
  if (change.type !== 'opinions') return undefined;
  if (Number.isNaN(reviewTime(change))) return 'the review time is not an ISO 8601 time';
  if (change.mentions.some(({ sentence }) => sentence >= change.sentences.length)) {
    return 'a mention names a sentence that the review does not have';
  }
  return change.rating === undefined ? undefined : ratingFault(change.rating, change.ratingScale);
}
