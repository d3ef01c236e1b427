import { z } from 'zod';
import { Quotation } from './opinions.ts';
import { Id, Time } from './review.ts';

export const Alert = z.object({
  type: z.literal('alert'),
  id: z.string(),
  status: z.enum(['open', 'resolved', 'retracted']),
  productId: Id,
  kind: z.enum(['complaints-rising', 'new-complaint', 'ranking-change']),
  aspect: z.string(),
  from: Time,
  to: Time,
  observed: z.number(),
  expected: z.number(),
  quotes: z.array(Quotation),
});
export type Alert = z.infer<typeof Alert>;
