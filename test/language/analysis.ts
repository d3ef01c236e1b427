import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Review } from '../../src/messages/review.ts';

export function reviewWith(fields: Partial<Review>): Review {
  return { type: 'review', productId: 'p', id: 'r', ...fields };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'aspectrank-language-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
