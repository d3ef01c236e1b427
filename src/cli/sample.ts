import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { formatTime } from '../messages/incoming.ts';
import { DEFAULT_SCALE, type Review } from '../messages/review.ts';
import { DAY_MS } from '../trends/calendar.ts';

const CATEGORIES = ['earbuds', 'kitchen', 'hotels'];
const DAYS = 182;
const SEED = 2;

/** The files of `sample/`; its README says what each key means. */
interface Category {
  category: string;
  products: Product[];
  context: string[];
  aspects: Record<string, { praise: string[]; complaints: Record<string, string[]> }>;
  remarks: Record<string, string[]>;
}

interface Product {
  id: string;
  name: string;
  reviews: number;
  usualRating: number;
  sources: string[];
  versions?: Record<string, number>;
  aspects: Record<string, [mentioned: number, praised: number, stars: number]>;
  remarks: Record<string, [made: number, cost: number]>;
  incident?: { aspect: string; days: number; share: number; stars: number; complaints: string[] };
}

type Verdicts = Record<'happy' | 'torn' | 'unhappy', { titles: string[]; closings: string[] }>;

interface Clause {
  text: string;
  stars: number;
  praise: boolean;
}

/** Half a year of synthetic reviews of invented products, oldest first and ending at `now`. */
export function sampleReviews(now: number): Review[] {
  const dice = new Dice(SEED);
  const verdicts = readSample<Verdicts>('verdicts');
  const reviews = CATEGORIES.map(readSample<Category>).flatMap((category) =>
    category.products.flatMap((product) =>
      Array.from({ length: product.reviews }, (_, index): Review => {
        // The power makes reviews come a little faster as the months go by.
        const daysAgo = index === 0 ? 0 : DAYS * dice.next() ** 1.15;
        const version = Object.entries(product.versions ?? {}).findLast(
          ([, released]) => released > daysAgo,
        )?.[0];
        return {
          type: 'review',
          productId: product.id,
          id: `synthetic-${index + 1}`,
          productName: product.name,
          category: category.category,
          source: dice.pick(product.sources),
          ...write(drawClauses(category, product, daysAgo, dice), category, product, verdicts, dice),
          ratingScale: DEFAULT_SCALE,
          ...(version && { version }),
          createdAt: formatTime(timeBefore(now, daysAgo)),
        };
      }),
    ),
  );
  return reviews.sort((a, b) => Date.parse(a.createdAt ?? '') - Date.parse(b.createdAt ?? ''));
}

/** Today is squeezed into the hours that have passed, so each day holds the same reviews whenever the demo runs. */
function timeBefore(now: number, daysAgo: number): number {
  const today = now % DAY_MS;
  const ago = daysAgo < 1 ? daysAgo * today : today + (daysAgo - 1) * DAY_MS;
  return now - Math.round(ago / 1000) * 1000;
}

function readSample<Content>(name: string): Content {
  return parse(readFileSync(new URL(`../../sample/${name}.yaml`, import.meta.url), 'utf8'));
}

function drawClauses(category: Category, product: Product, daysAgo: number, dice: Dice): Clause[] {
  const { incident } = product;
  const struck = incident !== undefined && daysAgo < incident.days && dice.chance(incident.share);
  const clauses: Clause[] = [];
  const insert = (clause: Clause) => clauses.splice(dice.below(clauses.length + 1), 0, clause);
  for (const [aspect, [mentioned, praised, stars]] of Object.entries(product.aspects)) {
    if (!dice.chance(mentioned) || (struck && aspect === incident.aspect)) continue;
    const praise = dice.chance(praised);
    const wordings = category.aspects[aspect];
    const text = dice.phrase(praise ? wordings.praise : Object.values(wordings.complaints).flat());
    insert({ text, stars: praise ? stars : -stars, praise });
  }
  for (const [remark, [made, cost]] of Object.entries(product.remarks)) {
    if (dice.chance(made))
      insert({ text: dice.phrase(category.remarks[remark]), stars: -cost, praise: false });
  }
  if (struck)
    clauses.unshift({ text: dice.phrase(incident.complaints), stars: -incident.stars, praise: false });
  return clauses;
}

function write(
  clauses: Clause[],
  { context }: Category,
  { usualRating }: Product,
  verdicts: Verdicts,
  dice: Dice,
): Pick<Review, 'rating' | 'title' | 'text'> {
  const felt = clauses.reduce((sum, { stars }) => sum + stars, usualRating + dice.next() - dice.next());
  const rating = Math.min(DEFAULT_SCALE.max, Math.max(DEFAULT_SCALE.min, Math.round(felt)));
  const verdict = verdicts[rating > 3 ? 'happy' : rating === 3 ? 'torn' : 'unhappy'];

  const sentences = dice.chance(0.4) ? [dice.phrase(context)] : [];
  for (let place = 0; place < clauses.length; place++) {
    const [clause, next] = clauses.slice(place, place + 2);
    let { text } = clause;
    if (next?.text.startsWith('the ') && !(text + next.text).includes(',') && dice.chance(0.3)) {
      text += `, ${next.praise === clause.praise ? 'and' : 'but'} ${next.text}`;
      place++;
    }
    sentences.push(
      `${text[0].toUpperCase()}${text.slice(1)}${clause.praise && dice.chance(0.1) ? '!' : '.'}`,
    );
  }
  if (clauses.length === 0 || dice.chance(0.35)) sentences.push(dice.phrase(verdict.closings));
  return {
    rating,
    ...(dice.chance(0.6) && { title: dice.phrase(verdict.titles) }),
    text: sentences.join(' '),
  };
}

/** Park and Miller's generator: the same sample on every machine. */
class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  next(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** One of `templates`, with each `{a|b}` settled. */
  phrase(templates: readonly string[]): string {
    return this.pick(templates).replace(/\{(.*?)\}/g, (_, choices: string) => this.pick(choices.split('|')));
  }
}
