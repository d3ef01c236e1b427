import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import type { Model } from './model.ts';
import { vectorLookUp } from './vectors.ts';

/** The scores of each word of each sentence in a pass. */
export type Scores = (sentence: number, word: number) => Float32Array;

/** Reads some sentences side by side. The last must be the longest. */
export type Network = (sentences: readonly (readonly string[])[]) => Promise<Scores>;

/**
 * The WebAssembly build of ONNX Runtime is slower than the native one, whose releases either download
 * files on install or corrupt memory when several threads load them.
 */
export async function loadNetwork(model: Model): Promise<Network> {
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(model.network);
  const vectorOf = vectorLookUp(model);
  return async (sentences) => {
    const count = sentences.length;
    const steps = sentences[count - 1].length;
    const vectors = new Float32Array(steps * count * model.size);
    for (const [sentence, forms] of sentences.entries()) {
      for (let word = 0; word < forms.length; word++) {
        vectors.set(vectorOf(forms[word]), (word * count + sentence) * model.size);
      }
    }
    const { scores } = await session.run({
      vectors: new Tensor(vectors, [steps, count, model.size]),
      lengths: new Tensor(Int32Array.from(sentences, (forms) => forms.length)),
    });
    const values = scores.data as Float32Array;
    const width = scores.dims[2];
    return (sentence, word) => {
      const first = (word * count + sentence) * width;
      return values.subarray(first, first + width);
    };
  };
}
