import { z } from 'zod';
import { Quotation } from './opinions.ts';
import { Id, Time } from './review.ts';

export const Alert = z.object({
  type: z.literal('alert'),
  id: z.string().describe('Stays the same for as long as the incident is known'),
  status: z.enum(['open', 'resolved', 'retracted']),
  productId: Id,
  kind: z.enum(['complaints-rising', 'new-complaint', 'ranking-change']),
  aspect: z.string(),
  relatedAspects: z.array(z.string()).optional().describe('Other aspects that rose in the same reviews'),
  from: Time.describe('The review time of the first review counted'),
  to: Time.describe('The review time of the last review counted'),
  observed: z.int().describe('Reviews that complain of the aspect; in a ranking change, praise counts too'),
  expected: z.number().describe("How many the aspect's earlier share would give"),
  reviews: z.int().describe("All of the product's reviews on those days"),
  position: z
    .object({ before: z.int().nullable(), after: z.int() })
    .optional()
    .describe("In a ranking change, the aspect's place by importance, from 1; null if it had none"),
  quotes: z.array(Quotation),
  announcedAt: Time.optional().describe('When this status was sent out; absent if it never was'),
});
export type Alert = z.infer<typeof Alert>;
