import type { MentionKind, Polarity } from '../messages/opinions.ts';

/** One sentence. `side` is set in the pros and cons fields, and under a heading that says as much. */
export interface Passage {
  text: string;
  side?: 'pros' | 'cons';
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
}

/** What the neural and the classic analyzer share. A passage's tags never depend on its batch. */
export interface Tagger {
  tag(passages: readonly Passage[]): Promise<Tag[][]>;
}
