import type { DeadLetter } from '../messages/dead-letter.ts';

/** What the stages report about their work. */
export interface Monitor {
  analyzed?(reviews: number): void;
  applied?(opinions: number): void;
  /** How the number of products that wait for a refresh has changed. */
  waiting?(change: number): void;
  refreshed?(timing: { rankingMs: number; stalenessMs: number }): void;
  rejected?(deadLetters: readonly DeadLetter[]): void;
  /** Stored reviews were sent to be tagged again, or could not be. */
  retagged?(reviews: number): void;
  retagFailed?(error: unknown): void;
  /** One product's refresh threw. With this given, the others go on; without it, the ranker fails. */
  failed?(productId: string, error: unknown): void;
}
