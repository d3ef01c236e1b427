import { z } from 'zod';
import { Quotation } from './opinions.ts';
import { Id, RatingScale, Time } from './review.ts';

/** In seconds: a minute, and time for the next piece to be analysed. */
export const DEFAULT_BACKFILL_PAUSE = 70;

/** One test that an incident tripped, with all that says which reviews it counts. */
export const Sign = z.discriminatedUnion('test', [
  z.object({ test: z.enum(['complaints', 'opinions']), aspect: z.string() }),
  z.object({
    test: z.literal('theme'),
    centre: z.string().describe('What its clauses have in common, as a packed vector'),
  }),
  z.object({
    test: z.literal('rating'),
    below: z.number().describe('The earlier mean rating, on a scale from 0 to 1'),
  }),
  z.object({ test: z.literal('volume'), rising: z.boolean() }),
]);
export type Sign = z.infer<typeof Sign>;

export const Concentration = z.object({
  label: z.string().describe('version, source, language, or the name of an attribute'),
  value: z.string(),
  share: z.number().describe("Of the incident's reviews, 0 to 1"),
  usualShare: z.number().describe('Of the other reviews from that time and just before'),
});
export type Concentration = z.infer<typeof Concentration>;

export const Alert = z.object({
  type: z.literal('alert'),
  id: z.string().describe('Stays the same for as long as the incident is known'),
  status: z.enum(['open', 'resolved', 'retracted']),
  reason: z
    .enum(['lapsed', 'reviews-removed', 'outweighed', 'merged', 'regrouped'])
    .optional()
    .describe('Why it was retracted, or `lapsed` if it was resolved only because its reviews stopped'),
  productId: Id,
  productName: z.string().optional(),
  kind: z.enum(['complaints-rising', 'new-complaint', 'ranking-change', 'rating-drop', 'volume-change']),
  aspect: z.string().describe('The aspect whose test tripped, else the theme\'s aspect, else "general"'),
  relatedAspects: z.array(z.string()).optional().describe('Other aspects that rose in the same incident'),
  theme: z.object({ id: z.string(), name: z.string() }).optional().describe('The theme that it is about'),
  signs: z.array(Sign).optional().describe('The tests that it tripped. `observed` counts by the first'),
  from: Time.describe('The review time of the first review counted'),
  to: Time.describe('The review time of the last review counted'),
  observed: z.int().describe('The reviews that it counts'),
  expected: z.number().describe('How many the time before it would give'),
  reviews: z.int().describe("All of the product's reviews on those days"),
  rating: z
    .object({ before: z.number(), during: z.number(), scale: RatingScale })
    .optional()
    .describe('The mean rating before it, and on its days'),
  cost: z.number().optional().describe('The stars by which the mean rating of its days is lower for it'),
  concentratedIn: z.array(Concentration).optional().describe('The most marked first'),
  position: z
    .object({ before: z.int().nullable(), after: z.int() })
    .optional()
    .describe("In a ranking change, the aspect's place by importance, from 1; null if it had none"),
  quotes: z.array(Quotation),
  waitingUntil: Time.optional().describe('History is loading, so its announcement waits until then at least'),
  announcedAt: Time.optional().describe('When this status was sent out; absent if it never was'),
  acknowledgedAt: Time.optional(),
  muted: z
    .object({ until: Time.optional().describe('Absent if it lasts until it is unmuted') })
    .optional()
    .describe('Nothing is announced of it'),
});
export type Alert = z.infer<typeof Alert>;

/** For keeping where a deletion cannot reach. A theme's name, too, is a reviewer's words. */
export function withoutWords(alert: Alert): Alert {
  return { ...alert, quotes: [], theme: undefined };
}

export const ALERT_ACTIONS = ['acknowledge', 'unacknowledge', 'mute', 'unmute'] as const;
export const AlertAction = z.enum(ALERT_ACTIONS);
export type AlertAction = z.infer<typeof AlertAction>;

/** What a person did about an alert. It says what the alert was about, so that it outlasts the alert's id. */
export const AlertMark = z.object({
  type: z.literal('alert-mark'),
  action: AlertAction,
  at: Time,
  until: Time.optional().describe('When a mute ends'),
  productId: Id,
  alert: Alert.pick({ id: true, from: true, to: true }).extend({ signs: z.array(Sign).min(1) }),
});
export type AlertMark = z.infer<typeof AlertMark>;
