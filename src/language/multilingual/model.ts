import { readFile } from 'node:fs/promises';
import { shippedPath } from '../model-files.ts';
import { checkFormat, type TaggerDetails } from '../neural/model.ts';
import { VectorTable } from '../neural/vectors.ts';
import { Vocabulary } from './words.ts';

/** model.json, as training/multilingual/export.py writes it. */
interface Manifest extends Pick<TaggerDetails, 'implied'> {
  format: number;
  /** The lengths of a piece's two vectors: the one that the tagger reads, and its meaning. */
  size: number;
  meaningSize: number;
}

export interface Model extends Manifest {
  vocabulary: Vocabulary;
  /** A row for each piece. */
  vectors: VectorTable;
  /** A row for each piece, then for each aspect. */
  meanings: VectorTable;
  /** The English aspects that a term can be given. The first, which is empty, stands for any other. */
  aspects: string[];
  /** ONNX graphs. Their scores are laid out as those of the English tagger and theme encoder are. */
  tagNetwork: Buffer;
  themeNetwork: Buffer;
}

export async function readModel(): Promise<Model> {
  const files = [
    'model.json',
    'pieces.txt',
    'aspects.txt',
    'vectors.bin',
    'meanings.bin',
    'network.onnx',
    'themes.onnx',
  ];
  const [json, pieces, aspects, vectors, meanings, tagNetwork, themeNetwork] = await Promise.all(
    files.map((name) => readFile(shippedPath(`multilingual/${name}`))),
  );
  const manifest: Manifest = JSON.parse(json.toString());
  checkFormat('multilingual', manifest.format);
  const linesOf = (file: Buffer) => file.toString().split(/\r?\n/);
  return {
    ...manifest,
    vocabulary: new Vocabulary(linesOf(pieces)),
    vectors: new VectorTable(vectors, manifest.size),
    meanings: new VectorTable(meanings, manifest.meaningSize),
    aspects: linesOf(aspects),
    tagNetwork,
    themeNetwork,
  };
}
