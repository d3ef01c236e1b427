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
  /** Fresh memory costs more than filling it. What an earlier pass left in a gap is never read. */
  const spares: ArrayBuffer[] = [];
  return async (sentences) => {
    const { lanes, steps, firstCells } = layOut(sentences.map((forms) => forms.length));
    const bytes = steps * lanes * model.size;
    const spare = spares.pop();
    const quads = new Int32Array(spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes));
    const real = new Float32Array(steps * lanes);
    for (const [sentence, forms] of sentences.entries()) {
      for (let word = 0; word < forms.length; word++) {
        const cell = firstCells[sentence] + word * lanes;
        writeVector(forms[word], quads, cell);
        real[cell] = 1;
      }
    }
    const { scores } = await session.run({
      vectors: new Tensor(new Uint8Array(quads.buffer, 0, bytes), [steps, lanes, model.size]),
      real: new Tensor(real, [steps, lanes, 1]),
    });
    spares.push(quads.buffer);
    const values = scores.data as Float32Array;
    const width = scores.dims[2];
    return { values, width, at: (sentence, word) => (firstCells[sentence] + word * lanes) * width };
  };
}

/**
 * Packs sentences end to end into lanes of about equal length: the longest first, each into the emptiest
 * lane. A gap of one step parts them, at which the network forgets all that it has read.
 */
function layOut(lengths: number[]): { lanes: number; steps: number; firstCells: number[] } {
  const order = [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a]);
  const total = lengths.reduce((sum, length) => sum + length + 1, 0);
  const lanes = Math.min(MOST_LANES, Math.ceil(total / (lengths[order[0]] + 1)));
  const filled = new Array<number>(lanes).fill(0);
  const firstCells = new Array<number>(lengths.length);
  for (const sentence of order) {
    let emptiest = 0;
    for (let lane = 1; lane < lanes; lane++) if (filled[lane] < filled[emptiest]) emptiest = lane;
    firstCells[sentence] = filled[emptiest] * lanes + emptiest;
    filled[emptiest] += lengths[sentence] + 1;
  }
  return { lanes, steps: Math.max(...filled) - 1, firstCells };
}
