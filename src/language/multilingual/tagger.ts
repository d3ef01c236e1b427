import { loadGraph } from '../neural/network.ts';
import { taggerOf } from '../neural/tagger.ts';
import { rememberingWriter, type VectorTable } from '../neural/vectors.ts';
import type { Tagger } from '../tagger.ts';
import { onWholeWords } from './edges.ts';
import { readModel } from './model.ts';
import { termTranslator } from './terms.ts';

/** The network's own chances serve as confidences. */
const UNCALIBRATED = { slope: 1, intercept: 0 };

/** As the English tagger, but a word is the mean of its pieces, and each term is given its English word. */
export async function loadMultilingualTagger(): Promise<Tagger> {
  const model = await readModel();
  const { vocabulary, size, meaningSize, implied } = model;
  const load = (network: Buffer, tables: VectorTable[], size: number) => {
    const writer = rememberingWriter(size, (form, sum) => {
      const rows = vocabulary.rowsOf(form);
      for (const [index, table] of tables.entries()) {
        for (const row of rows) table.add(row, 1 / rows.length, sum, index * model.size);
      }
    });
    return loadGraph({ network, size }, writer);
  };
  const tagger = taggerOf({
    tagNetwork: await load(model.tagNetwork, [model.vectors], size),
    clauseNetwork: await load(model.themeNetwork, [model.vectors, model.meanings], size + meaningSize),
    splitWords: vocabulary.split,
    details: { implied, calibration: UNCALIBRATED },
  });
  const translate = termTranslator(model);
  return {
    async read(passages) {
      const reading = await tagger.read(passages);
      for (const [passage, { text, language }] of passages.entries()) {
        reading.tags[passage] = onWholeWords(reading.tags[passage], text);
        for (const tag of reading.tags[passage]) {
          if (!tag.implies) tag.english = translate(text.slice(tag.from, tag.to), language);
        }
      }
      return reading;
    },
  };
}
