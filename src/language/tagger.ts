import type { MentionKind, Polarity } from '../messages/opinions.ts';
import type { Clause } from './themes/clause.ts';

/** One sentence. `side` is set in the pros and cons fields, and under a heading that says as much. */
export interface Passage {
  text: string;
  side?: 'pros' | 'cons';
  /** Set where it is not English. */
  language?: string;
}

/** An opinion's target, by UTF-16 offsets into its passage. */
export interface Tag {
  from: number;
  to: number;
  kind: MentionKind;
  polarity: Polarity;
  confidence: number;
  /** The aspect that an implicit clue stands for, such as "price". */
  implies?: string;
  /** Of a term in another language: the English word for it, or '' if the tagger knows none. */
  english?: string;
}

/** What a tagger finds in some passages. */
export interface Reading {
  /** Of each passage. */
  tags: Tag[][];
  /** Of all passages in reading order, each with its passage's index as `sentence`. */
  clauses: Clause[];
}

/** What the neural and the classic analyzer share. Nothing found in a passage depends on its batch. */
export interface Tagger {
  read(passages: readonly Passage[]): Promise<Reading>;
}
