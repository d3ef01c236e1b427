import { z } from 'zod';
import { StoredWeights } from './linear.ts';

/** The classic analyzer's part of a `model.json`. Terms are Porter stems joined by spaces. */
export const ClassicModel = z.object({
  /** One-class SVM weights over the vocabulary of the pros and cons. */
  oneClass: StoredWeights,
  /** Hu and Liu's frequent noun terms. */
  frequent: z.array(z.string()),
  /** Wu's language model: the log probability of a word, or of a pair's second word after its first. */
  languageModel: StoredWeights,
  svm: StoredWeights,
  bayes: StoredWeights,
  maxent: StoredWeights,
});
export type ClassicModel = z.infer<typeof ClassicModel>;
