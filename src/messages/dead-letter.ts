import { z } from 'zod';
import { Stamp } from './change.ts';
import { Time } from './review.ts';

export const DeadLetter = z.object({
  type: z.literal('dead-letter'),
  stage: z.enum(['analyzer', 'ranker']),
  origin: z.string().describe('Where the message stood: log, partition and offset'),
  cause: z.string(),
  at: Time,
  stamp: Stamp.optional().describe('Its first arrival, which it keeps when it is sent again'),
  value: z.string().describe('The message as received'),
  truncated: z.literal(true).optional().describe('The message was too large to keep whole'),
});
export type DeadLetter = z.infer<typeof DeadLetter>;
