import type { Clause } from '../language/themes/clause.ts';
import { languageAt, type Opinions } from '../messages/opinions.ts';
import type { DefinedTheme, ThemeKind } from '../messages/themes.ts';
import type { Directions } from './directions.ts';

/** A theme of a catalogue, found or defined, or a rival. */
export interface Entry {
  id: string;
  kind: ThemeKind;
  formerIds: string[];
  /** Absent unless the taxonomy names it. */
  defined?: DefinedTheme;
  hidden?: boolean;
  /** Packed, where it was found in the reviews. */
  centre?: string;
  /** What it must not be taken for. */
  not?: Directions;
}

/** A clause or a stock name, the stems of its topic, and how well it reads as a theme's name, up to about 1. */
export interface Wording {
  name: string;
  stems: string[];
  /** Those of uncommon words. */
  rare: string[];
  score: number;
}

/** A clause that is in a theme, with all that a refresh asks of it. Offsets are into the sentence's field. */
export interface Member {
  entry: Entry;
  opinions: Opinions;
  sentence: number;
  from: number;
  to: number;
  isRequest: boolean;
  /** The first that it mentions. */
  aspect: string | undefined;
  /** How well it would serve as the theme's name and as its quotation, each up to about 1. */
  asName: number;
  asQuote: number;
  /** Once it has been a candidate for the name. */
  wording: Wording | undefined;
}

/** A found problem is shown as a request where most of its clauses are. */
export function kindOf({ kind, defined }: Entry, members: readonly Member[]): ThemeKind {
  const requests = members.filter(({ isRequest }) => isRequest).length;
  return !defined && kind === 'problem' && requests > members.length / 2 ? 'request' : kind;
}

/** How far a length is outside a range, as a share of the nearer end. */
function misfit(length: number, shortest: number, longest: number): number {
  return Math.max(0, 1 - length / shortest, length / longest - 1);
}

/** `fit` is how typical of the theme the clause is, up to 1. A rival's member is only its name. */
export function memberOf(entry: Entry, opinions: Opinions, clause: Clause, fit: number): Member {
  const { sentence } = clause;
  const span = opinions.sentences[sentence];
  const isRival = entry.kind === 'rival';
  const from = span.from + (isRival ? clause.rivalFrom : clause.from);
  const to = span.from + (isRival ? clause.rivalTo : clause.to);
  // A quotation that the tagger reads the other way would puzzle a reader.
  const opposite = entry.kind === 'praise' ? 'negative' : 'positive';
  let isMixed = false;
  let agreement = 0;
  let aspect: string | undefined;
  for (const mention of opinions.mentions) {
    if (mention.sentence !== sentence) continue;
    isMixed ||= mention.polarity === opposite;
    if (mention.from < from || mention.from >= to) continue;
    if (mention.kind !== 'general') aspect ??= mention.aspect;
    if (mention.polarity !== 'neutral') agreement += mention.polarity === opposite ? -1 : 1;
  }
  const isEnglish = languageAt(opinions, sentence) === 'en';
  const readable = fit - 0.5 * Number(!isEnglish);
  return {
    entry,
    opinions,
    sentence,
    from,
    to,
    isRequest: clause.kind === 'request',
    aspect: isRival ? undefined : aspect,
    asName:
      readable -
      0.3 * misfit(to - from, 18, 50) +
      0.025 * clause.naming +
      0.03 * Number(clause.from === 0) +
      0.05 * Math.sign(agreement),
    asQuote:
      readable -
      0.3 * misfit(span.to - span.from, 50, 140) -
      0.1 * Number(isMixed) +
      0.1 * Number(clause.from === 0),
    wording: undefined,
  };
}
