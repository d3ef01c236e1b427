import { loadAnswerMethod } from '../baselines/load.ts';
import type { Slice } from '../messages/comparison.ts';
import { UnavailableError } from '../messages/errors.ts';
import type { Themes } from '../messages/themes.ts';
import { inSlice } from '../ranking/slice.ts';
import { type AnswerOptions, answer } from '../summaries/answer.ts';
import type { Sentence } from '../summaries/sentence.ts';
import { Assigner } from '../themes/assign.ts';
import type { Product, Reply } from './product.ts';
import { listingOf } from './whole.ts';

const LISTED = 4;
const READ_SENTENCES = 200;
/** A theme bears on a topic if this share of the sentences on the topic are in it, and they make this share of it. */
const LEAST_SHARE = { ofTopic: 0.05, ofTheme: 0.2 };

/** Searches the sentences, and adds the themes that those on the topic are in. */
export async function answerOnTopic(
  product: Product,
  query: string,
  slice: Slice,
  options: AnswerOptions,
): Promise<Reply> {
  const { window, aspects } = product.ranking;
  const within = { among: inSlice({ ...slice, window }), aspects: aspects.map(({ id }) => id) };
  await loadAnswerMethod(options.method);
  const { sure, ...reply } = await product.withIndex((index) =>
    answer(index, query, { ...options, ...within }),
  );
  const themes = await (sure.length > 0 ? product.themes(slice) : undefined)?.catch((error) => {
    // The search needs none, so it answers while a product's first themes are being found.
    if (!(error instanceof UnavailableError)) throw error;
  });
  return {
    about: 'topic',
    ...reply,
    themes: themes ? themesOf(sure.slice(0, READ_SENTENCES), reply.counted.size, themes) : [],
  };
}

function themesOf(
  sentences: readonly Sentence[],
  reviews: number,
  { themes, catalogue }: Themes,
): Reply['themes'] {
  const assigner = new Assigner(catalogue);
  const inThemes = sentences.map(({ opinions, at }) =>
    assigner.assign(opinions).members.flatMap(({ sentence, entry }) => (sentence === at ? entry.id : [])),
  );
  return themes
    .map((theme) => ({
      theme,
      share: inThemes.filter((ids) => ids.includes(theme.id)).length / sentences.length,
    }))
    .filter(
      ({ theme, share }) =>
        share >= LEAST_SHARE.ofTopic && share * reviews >= LEAST_SHARE.ofTheme * theme.reviews,
    )
    .sort((a, b) => b.share - a.share)
    .slice(0, LISTED)
    .map(({ theme }) => listingOf(theme));
}
