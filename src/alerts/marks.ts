/** What people have done about alerts. */
import type { Alert, AlertAction, AlertMark } from '../messages/alert.ts';
import { formatTime } from '../messages/incoming.ts';
import { overlap, spanOf } from './reconcile.ts';
import { areAlike, isSpecific, signsOf } from './signs.ts';

export function markOf(alert: Alert, action: AlertAction, now: number, until?: string): AlertMark {
  const { id, productId, from, to } = alert;
  const about = { id, from, to, signs: signsOf(alert) };
  return { type: 'alert-mark', action, at: formatTime(now), until, productId, alert: about };
}

/** An alert as its product's marks leave it. An acknowledgement is of one incident, and a mute of any like it. */
export function marked(alert: Alert, marks: readonly AlertMark[], now: number): Alert {
  let { acknowledgedAt, muted } = alert;
  for (const { action, at, until, alert: about } of marks) {
    if (about.id !== alert.id && !isAbout(about, alert)) continue;
    if (action === 'mute' || action === 'unmute') {
      muted = action === 'mute' && !(until && Date.parse(until) <= now) ? { until } : undefined;
    } else if (overlap(spanOf(about), spanOf(alert))) {
      acknowledgedAt = action === 'acknowledge' ? at : undefined;
    }
  }
  return { ...alert, acknowledgedAt, muted };
}

/** Muting a trouble that lowered the rating does not mute other falls, nor the other way round. */
function isAbout({ signs }: AlertMark['alert'], alert: Alert): boolean {
  const [leader] = signsOf(alert);
  const subjects = isSpecific(signs[0]) ? signs.filter(isSpecific) : [signs[0]];
  return subjects.some((sign) => areAlike(sign, leader));
}
