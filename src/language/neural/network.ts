import runtime from 'onnxruntime-node';
import type { Model } from './model.ts';
import { type VectorWriter, vectorWriter } from './vectors.ts';

/** How many words the network reads at each step. A step has a fixed cost, which they share. */
const MOST_LANES = 96;

/** The scores of a pass: `width` of them for each word, from the place in `values` that `at` gives. */
export interface Scores {
  values: Float32Array;
  width: number;
  at(sentence: number, word: number): number;
}

/** Reads some sentences side by side. */
export type Network = (sentences: readonly (readonly string[])[]) => Promise<Scores>;

export const loadNetwork = (model: Model) => loadGraph(model, vectorWriter(model));

/**
 * Only one thread of a process may call this. The runtime is pinned to its last release that downloads
 * nothing on install, and that release corrupts memory when several threads load it.
 */
export async function loadGraph(
  model: Pick<Model, 'network' | 'size'>,
  writeVector: VectorWriter,
): Promise<Network> {
  const { InferenceSession, Tensor } = runtime;
  const session = await InferenceSession.create(model.network, {
    intraOpNumThreads: 1,
    graphOptimizationLevel: 'disabled',
  });
  /** Fresh memory costs more than filling it. What an earlier pass left past a lane's end reaches no word. */
  const spares: ArrayBuffer[] = [];
  return async (sentences) => {
    const { lanes, steps, firstCells } = layOut(sentences.map((forms) => forms.length));
    const bytes = steps * lanes * model.size;
    const spare = spares.pop();
    const quads = new Int32Array(spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes));
    // Whether a word follows another of its sentence. One step on, the same says whether it precedes one.
    const follows = new Float32Array((steps + 1) * lanes);
    for (const [sentence, forms] of sentences.entries()) {
      for (let word = 0; word < forms.length; word++) {
        const cell = firstCells[sentence] + word * lanes;
        writeVector(forms[word], quads, cell);
        if (word > 0) follows[cell] = 1;
      }
    }
    const { scores } = await session.run({
      vectors: new Tensor(new Uint8Array(quads.buffer, 0, bytes), [steps, lanes, model.size]),
      follows: new Tensor(follows.subarray(0, steps * lanes), [steps, lanes, 1]),
      precedes: new Tensor(follows.slice(lanes), [steps, lanes, 1]),
    });
    spares.push(quads.buffer);
    const values = scores.data as Float32Array;
    const width = scores.dims[2];
    return { values, width, at: (sentence, word) => (firstCells[sentence] + word * lanes) * width };
  };
}

/**
 * Packs sentences end to end into lanes of about equal length: the longest first, each into the emptiest
 * lane. Where two meet, the network forgets all that it has read.
 */
function layOut(lengths: number[]): { lanes: number; steps: number; firstCells: number[] } {
  const order = [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a]);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const lanes = Math.min(MOST_LANES, Math.ceil(total / lengths[order[0]]));
  const filled = new Array<number>(lanes).fill(0);
  const firstCells = new Array<number>(lengths.length);
  for (const sentence of order) {
    let emptiest = 0;
    for (let lane = 1; lane < lanes; lane++) if (filled[lane] < filled[emptiest]) emptiest = lane;
    firstCells[sentence] = filled[emptiest] * lanes + emptiest;
    filled[emptiest] += lengths[sentence];
  }
  return { lanes, steps: Math.max(...filled), firstCells };
}
