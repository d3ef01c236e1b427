import { z } from 'zod';
import { Time } from './review.ts';

export const DeadLetter = z.object({
  type: z.literal('dead-letter'),
  stage: z.enum(['analyzer', 'ranker']),
  origin: z.string().describe('Where the message stood: log, partition and offset'),
  cause: z.string(),
  at: Time,
  value: z.string().describe('The message as received'),
  truncated: z.literal(true).optional().describe('The message was too large to keep whole'),
});
export type DeadLetter = z.infer<typeof DeadLetter>;
