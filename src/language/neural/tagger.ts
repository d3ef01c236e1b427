import type { Tag, Tagger } from '../tagger.ts';
import { themeNetwork } from '../themes/encoder.ts';
import { ClausePool } from '../themes/pool.ts';
import { Decoder } from './decode.ts';
import { readModel, type TaggerDetails } from './model.ts';
import { loadNetwork, type Network } from './network.ts';
import { passesOf, readWords } from './windows.ts';
import { splitWords, type Words } from './words.ts';

/** Two networks read the same words: one for mentions, and one for the clauses that themes are made of. */
interface Parts {
  tagNetwork: Network;
  clauseNetwork: Network;
  details: TaggerDetails;
  splitWords(text: string): Words;
}

export async function loadNeuralTagger(): Promise<Tagger> {
  const [model, clauseNetwork] = await Promise.all([readModel<TaggerDetails>('neural'), themeNetwork()]);
  return taggerOf({ tagNetwork: await loadNetwork(model), clauseNetwork, details: model, splitWords });
}

export function taggerOf({ tagNetwork, clauseNetwork, details, splitWords }: Parts): Tagger {
  return {
    async read(passages) {
      const tags = passages.map((): Tag[] => []);
      const decoder = new Decoder(details);
      const pool = new ClausePool(passages);
      for (const pass of passesOf(passages, splitWords)) {
        const sentences = pass.map(({ read }) => read);
        readWords(pass, await tagNetwork(sentences), (scores, at, passage, from, to) =>
          decoder.read(scores, at, tags[passage], from, to),
        );
        readWords(pass, await clauseNetwork(sentences), pool.read);
      }
      decoder.finish();
      return { tags, clauses: pool.finish() };
    },
  };
}
