import { readFile } from 'node:fs/promises';
import { shippedPath } from '../model-files.ts';

const FORMAT = 1;

/** model.json, as training/neural/export.py writes it. */
interface Manifest {
  format: number;
  /** The length of a word's vector. */
  size: number;
}

/** What a tagger's model.json holds besides. */
export interface TaggerDetails {
  /** The aspects that a clue can imply, in the order of the network's outputs. */
  implied: string[];
  calibration: { slope: number; intercept: number };
}

export interface Model extends Manifest {
  vocabulary: string[];
  /** An f32 scale for every row, then the i8 rows: the vocabulary, the character runs, the shapes. */
  vectors: Buffer;
  /** The ONNX graph from a sentence's vectors to its words' scores. */
  network: Buffer;
}

export async function readModel<Details = unknown>(folder: string): Promise<Model & Details> {
  const files = ['model.json', 'vocabulary.txt', 'vectors.bin', 'network.onnx'];
  const [json, words, vectors, network] = await Promise.all(
    files.map((name) => readFile(shippedPath(`${folder}/${name}`))),
  );
  const manifest: Manifest & Details = JSON.parse(json.toString());
  checkFormat(folder, manifest.format);
  // A checkout on Windows may have changed the line ends.
  return { ...manifest, vocabulary: words.toString().split(/\r?\n/), vectors, network };
}

export function checkFormat(folder: string, format: number): void {
  if (format !== FORMAT)
    throw new Error(`The ${folder} model has format ${format}, not ${FORMAT}. Reinstall aspectrank.`);
}
