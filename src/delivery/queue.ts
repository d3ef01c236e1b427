import { hash } from 'node:crypto';
import { withoutWords } from '../messages/alert.ts';
import type { Tables, Write } from '../store/store.ts';
import type { Notice } from './notices.ts';

const QUEUE_TABLE = 'webhooks';

/** One notice on its way to one address. */
export interface Delivery {
  id: string;
  /** The address may hold a secret, so only its digest is stored. */
  target: string;
  queuedAt: number;
  notice: Notice;
}

export function enqueue(notice: Notice, target: string): Write {
  const queuedAt =
    'announcedAt' in notice && notice.announcedAt ? Date.parse(notice.announcedAt) : Date.now();
  // Reviewers' words may be deleted while it waits.
  const stored = JSON.stringify({
    target,
    queuedAt,
    notice: notice.type === 'alert' ? withoutWords(notice) : notice,
  });
  return [QUEUE_TABLE, digest(stored), stored];
}

export function dequeue({ id }: Delivery): Write {
  return [QUEUE_TABLE, id];
}

/** Oldest first. */
export async function readQueue(tables: Tables): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  for await (const page of tables.scan(QUEUE_TABLE)) {
    for (const [id, json] of page) {
      // Release 0.1.0 stored the notice as `alert`.
      const { target, queuedAt, alert, notice = alert } = JSON.parse(json.toString());
      deliveries.push({ id, target, queuedAt, notice });
    }
  }
  return deliveries.sort((a, b) => a.queuedAt - b.queuedAt);
}

export function digest(text: string): string {
  return hash('sha256', text).slice(0, 32);
}
