import { keyOf } from '../interpret/grouper.ts';
import { readLabelled } from '../language/model-files.ts';
import type { LikelyMerge } from '../messages/merges.ts';
import { compareNames } from '../messages/names.ts';
import type { RankedAspect } from '../messages/ranking.ts';
import { likeness, loadVectors } from '../summaries/vectors.ts';
import { wordsOf } from '../summaries/words.ts';

/** Below this cosine most pairs are only related, as "lunch" and "breakfast" are. */
const LEAST_LIKENESS = 0.7;
const MOST_SUGGESTED = 20;

/** Pairs of aspects that a list names or whose words mean much the same. Each aspect is merged away once at most. */
export async function likelyMerges(
  ranked: readonly Pick<RankedAspect, 'id' | 'reviews'>[],
): Promise<LikelyMerge[]> {
  const vectors = await loadVectors();
  const lists = Array.from(
    readLabelled('likely-merges'),
    ([name, others]) => new Set([name, ...others].map(keyOf)),
  );
  const aspects = ranked
    .toSorted((a, b) => b.reviews - a.reviews || compareNames(a.id, b.id))
    .map(({ id }) => {
      const stems = wordsOf(id).map(({ stem }) => stem);
      const known = stems.every((stem) => vectors.has(stem)) ? stems : [];
      return {
        id,
        lists: lists.filter((list) => list.has(keyOf(id))),
        vector: vectors.sum(known, (stem) => vectors.weight(stem)),
      };
    });
  return aspects
    .flatMap((aspect, place) =>
      aspects
        .slice(0, place)
        .map((into) => ({
          aspect: aspect.id,
          into: into.id,
          score: aspect.lists.some((list) => into.lists.includes(list))
            ? 1
            : likeness(aspect.vector, into.vector).meaning,
        }))
        .filter(({ score }) => score >= LEAST_LIKENESS)
        .sort((a, b) => b.score - a.score)
        .slice(0, 1),
    )
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SUGGESTED)
    .map(({ aspect, into }) => ({ aspect, into }));
}
