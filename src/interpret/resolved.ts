import { remembering } from '../language/remembering.ts';
import { type Mention, type Opinions, type Polarity, SIGN } from '../messages/opinions.ts';
import { type Review, reviewTime } from '../messages/review.ts';
import { inOneShape } from './one-shape.ts';

/** A review's opinion on one aspect: the sign of its praise less its complaints. */
export interface Stance {
  readonly aspect: string;
  readonly sign: (typeof SIGN)[Polarity];
}

/** What follows from a review's dates and from its mentions, once they have their aspects. */
export interface Derived {
  /** When it was written, in Unix milliseconds. */
  time?: number;
  /** One for each aspect that it mentions, in the order of first mention. */
  stances: readonly Stance[];
}

/** A review as every insight and query reads it. */
export type Resolved = Opinions & Derived;

type Judged = Pick<Review, 'createdAt' | 'updatedAt'> & {
  mentions: readonly (Pick<Mention, 'aspect' | 'polarity'> & Partial<Pick<Mention, 'kind'>>)[];
};

/** All rows share them. */
const stancesOf = remembering((aspect) => ([-1, 0, 1] as const).map((sign): Stance => ({ aspect, sign })));

/** The row of a review whose mentions have their aspects. */
export function resolve<Given extends Judged>(review: Given): Given & Derived {
  const net = new Map<string, number>();
  for (const { aspect, kind, polarity } of review.mentions) {
    if (kind !== 'general') net.set(aspect, (net.get(aspect) ?? 0) + SIGN[polarity]);
  }
  const stances = [...net].map(([aspect, sum]) => stancesOf(aspect)[Math.sign(sum) + 1]);
  return Object.assign(inOneShape(review), { time: reviewTime(review), stances });
}

/** 1 for praise and -1 for a complaint; 0 if the review is neutral on the aspect, or silent. */
export function stanceOn({ stances }: Pick<Derived, 'stances'>, aspect: string): Stance['sign'] {
  for (const stance of stances) if (stance.aspect === aspect) return stance.sign;
  return 0;
}

export function polarityOn(row: Pick<Derived, 'stances'>, aspect: string): Polarity {
  const sign = stanceOn(row, aspect);
  return sign > 0 ? 'positive' : sign < 0 ? 'negative' : 'neutral';
}
