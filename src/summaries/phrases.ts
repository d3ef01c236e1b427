import type { Sentence } from './sentence.ts';

const SLOTS = 1 << 17;
const slotOfPair = (first: number, second: number) => (Math.imul(first, 31) + second + 1) & (SLOTS - 1);

/**
 * How likely each word, and each pair of neighbouring words, is to occur in a short text that someone
 * would write from a set of sentences. A phrase expected λ times occurs k times or more with
 * probability (λ / (1 + λ))^k, so each further use is worth less.
 *
 * Phrases are hashed into one table that every product shares, so none keeps a vocabulary.
 */
class Phrases {
  #expected = new Float32Array(SLOTS);
  #uses = new Uint8Array(SLOTS);
  #touched: number[] = [];

  /** Forgets the last set, and learns this one. `length` is that of the short text, in words. */
  learn(
    sentences: readonly Sentence[],
    weightOf: (sentence: Sentence, at: number) => number,
    length: number,
  ) {
    for (const slot of this.#touched) this.#expected[slot] = this.#uses[slot] = 0;
    this.#touched.length = 0;
    const weights = sentences.map(weightOf);
    const total = sentences.reduce((sum, { words }, at) => sum + weights[at] * words.length, 0);
    sentences.forEach(({ words }, at) => {
      const amount = (weights[at] * length) / total;
      if (!(amount > 0)) return;
      for (let next = 0; next < words.length; next++) {
        this.#expect(words[next].hash & (SLOTS - 1), amount);
        if (next > 0) this.#expect(slotOfPair(words[next - 1].hash, words[next].hash), amount);
      }
    });
  }

  /** How many of the sentence's phrases the short text is expected to hold, beyond those already said. */
  worth({ words }: Sentence): number {
    let worth = 0;
    for (let next = 0; next < words.length; next++) {
      const { hash } = words[next];
      worth += this.#chance(hash & (SLOTS - 1));
      if (next > 0) worth += this.#chance(slotOfPair(words[next - 1].hash, hash));
    }
    return worth;
  }

  say({ words }: Sentence): void {
    for (let next = 0; next < words.length; next++) {
      this.#use(words[next].hash & (SLOTS - 1));
      if (next > 0) this.#use(slotOfPair(words[next - 1].hash, words[next].hash));
    }
  }

  #expect(slot: number, amount: number): void {
    if (this.#expected[slot] === 0) this.#touched.push(slot);
    this.#expected[slot] += amount;
  }

  #use(slot: number): void {
    if (this.#expected[slot] > 0 && this.#uses[slot] < 255) this.#uses[slot]++;
  }

  #chance(slot: number): number {
    const once = this.#expected[slot] / (1 + this.#expected[slot]);
    const uses = this.#uses[slot];
    return uses === 0 ? once : once ** (uses + 1);
  }
}

/** Valid from one `learn` to the next, so use it without awaiting in between. */
export const phrases = new Phrases();
