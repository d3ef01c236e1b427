import type { RankedAspect } from '../messages/ranking.ts';
import type { Sentence, Side } from './sentence.ts';

/** Importance counts in steps this coarse, so that the last digits of a fit do not change a summary. */
const IMPORTANCE_STEP = 0.05;
/** A point is too rare with less than this share of the reviews of the commonest on its side. */
const RARE = 0.1;
const WHOLE_PRODUCT = '';

/** Something that a summary can say once: praise of the lid, say. */
export interface Point {
  /** Its share of all praise, or of all complaints. */
  share: number;
  /** It has been made already, or is too rare to stand in a summary. */
  closed: boolean;
}

/** The points that one summary may make, weighed by a ranking's counts. */
export class Points {
  readonly totals = { positive: 0, negative: 0 };
  readonly #commonest = { positive: 0, negative: 0 };
  readonly #aspects = new Map<string, RankedAspect>();
  readonly #points = { positive: new Map<string, Point>(), negative: new Map<string, Point>() };

  constructor(aspects: readonly RankedAspect[]) {
    for (const aspect of aspects) this.#aspects.set(aspect.id, aspect);
    for (const side of ['positive', 'negative'] as const) {
      this.totals[side] = aspects.reduce((sum, aspect) => sum + aspect[side], 0);
      this.#commonest[side] = aspects.reduce((most, aspect) => Math.max(most, aspect[side]), 0);
    }
  }

  madeBy({ mentions }: Sentence): Point[] {
    const made: Point[] = [];
    for (const { aspect, kind, polarity } of mentions) {
      if (polarity === 'neutral') continue;
      const id = kind === 'general' ? WHOLE_PRODUCT : aspect;
      let point = this.#points[polarity].get(id);
      if (!point) {
        point = this.#weigh(id, polarity);
        this.#points[polarity].set(id, point);
      }
      if (!made.includes(point)) made.push(point);
    }
    return made;
  }

  /** An aspect weighs as its opinions do, or as its importance where that is more. */
  #weigh(id: string, side: Side): Point {
    const aspect = this.#aspects.get(id);
    if (!aspect?.[side])
      return { share: 0, closed: id !== WHOLE_PRODUCT && 1 < RARE * this.#commonest[side] };
    const importance = Math.floor(aspect.importance / IMPORTANCE_STEP) * IMPORTANCE_STEP;
    const opinionShare = (aspect.positive + aspect.negative) / (this.totals.positive + this.totals.negative);
    const weight = aspect[side] * Math.max(1, importance / opinionShare);
    return { share: weight / this.totals[side], closed: weight < RARE * this.#commonest[side] };
  }
}
