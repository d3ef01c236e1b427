import { compareNames } from '../messages/names.ts';
import type { SourceStatus } from '../messages/source-status.ts';
import type { Store } from './store.ts';
import { Table } from './table.ts';

/** Each lives in the partition whose ranker polls the source. */
export const sourceStatuses = new Table<SourceStatus>('source-statuses');
export const sourcePositions = new Table<unknown>('source-positions');

export async function listSources({ partitions }: Store): Promise<SourceStatus[]> {
  const statuses: SourceStatus[] = [];
  for (const tables of partitions)
    for await (const page of sourceStatuses.pages(tables)) statuses.push(...page);
  return statuses.sort((a, b) => compareNames(a.name, b.name));
}
