import runtime from 'onnxruntime-node';
import type { Model } from './model.ts';
import { vectorLookUp } from './vectors.ts';

/** The scores of each word of each sentence in a pass. */
export type Scores = (sentence: number, word: number) => Float32Array;

/** Reads some sentences side by side. The last must be the longest. */
export type Network = (sentences: readonly (readonly string[])[]) => Promise<Scores>;

/**
 * Only one thread of a process may call this. The runtime is pinned to its last release that downloads
 * nothing on install, and that release corrupts memory when several threads load it.
 */
export async function loadNetwork(model: Model): Promise<Network> {
  const { InferenceSession, Tensor } = runtime;
  const session = await InferenceSession.create(model.network, {
    intraOpNumThreads: 1,
    graphOptimizationLevel: 'disabled',
  });
  const vectorOf = vectorLookUp(model);
  return async (sentences) => {
    const count = sentences.length;
    const steps = sentences[count - 1].length;
    const vectors = new Uint8Array(steps * count * model.size);
    const real = new Float32Array(steps * count);
    for (const [sentence, forms] of sentences.entries()) {
      for (let word = 0; word < forms.length; word++) {
        vectors.set(vectorOf(forms[word]), (word * count + sentence) * model.size);
        real[word * count + sentence] = 1;
      }
    }
    const { scores } = await session.run({
      vectors: new Tensor(vectors, [steps, count, model.size]),
      real: new Tensor(real, [steps, count, 1]),
    });
    const values = scores.data as Float32Array;
    const width = scores.dims[2];
    return (sentence, word) => {
      const first = (word * count + sentence) * width;
      return values.subarray(first, first + width);
    };
  };
}
