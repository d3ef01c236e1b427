/** A digest in words, the same in Markdown and in Slack. */

import { headlineOf, statusOf } from './describe-alert.ts';
import type { Digest, DigestTheme } from './digest.ts';
import type { Part } from './explanation.ts';
import { waterfallOf } from './waterfall.ts';
import { count, percent, plural } from './wording.ts';

const CAUSES = 4;

export interface Section {
  heading: string;
  items: { text: string; quote?: string }[];
}

const signed = (stars: number) => `${stars < 0 ? '−' : '+'}${Math.abs(stars).toFixed(2)}`;

export function titleOf({ productId, productName = productId, from, to }: Digest): string {
  return `${productName}, ${from === to ? from : `${from} to ${to}`}`;
}

/** How many reviews came, and how the rating moved. */
export function leadOf({ period, reviews, meanRating, ratingScale, before, explanation }: Digest): string {
  const lead = [`${plural(reviews, 'review')}, against ${count(before.reviews)} the ${period} before.`];
  if (meanRating !== null) {
    const earlier = before.meanRating === null ? '' : `, against ${before.meanRating.toFixed(2)}`;
    lead.push(`The mean rating is ${meanRating.toFixed(2)} of ${ratingScale.max}${earlier}.`);
  }
  if (explanation?.parts.every(({ kind }) => kind === 'unexplained')) {
    lead.push('No cause of a change stands out from chance.');
  }
  const release = explanation?.release;
  if (release) lead.push(`Version ${release.version} is new, and is rated ${release.meanRating.toFixed(2)}.`);
  return lead.join(' ');
}

/** Those that have something to say. */
export function sectionsOf(digest: Digest): Section[] {
  const steps = digest.explanation ? waterfallOf(digest.explanation).steps : [];
  const causes = steps.filter(({ part }) => part.kind !== 'unexplained').slice(0, CAUSES);
  const sections: Section[] = [
    {
      heading: 'Why the rating moved',
      items: causes.map(({ part, label }) => ({
        text: `${label}: ${signed(part.stars)} stars${movementOf(part)}`,
        quote: part.quotes[0]?.text,
      })),
    },
    {
      heading: 'Alerts',
      items: digest.alerts.map((alert) => ({ text: `${headlineOf(alert)} (${statusOf(alert)})` })),
    },
    { heading: 'New problems', items: digest.newProblems.map(itemOf) },
    { heading: 'Growing problems', items: digest.growingProblems.map(itemOf) },
    { heading: 'Other problems', items: digest.otherProblems.map(itemOf) },
    { heading: 'What got better', items: digest.improved.map((theme) => itemOf({ ...theme, quotes: [] })) },
    { heading: 'Top requests', items: digest.requests.map(itemOf) },
  ];
  return sections.filter(({ items }) => items.length > 0);
}

/** Without it, a problem that has shrunk would seem to raise the rating. */
function movementOf({ share }: Part): string {
  return share ? `, from ${percent(share.a)} of the reviews to ${percent(share.b)}` : '';
}

function itemOf({ name, reviews, expected, cost, quotes }: DigestTheme): Section['items'][number] {
  const facts = [
    plural(reviews, 'review'),
    expected !== null && `against ${count(expected)} expected`,
    cost !== null && cost >= 0.005 && `costing ${cost.toFixed(2)} stars`,
  ];
  return { text: `${name}: ${facts.filter(Boolean).join(', ')}`, quote: quotes[0]?.text };
}
