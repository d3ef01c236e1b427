import type { Opinions } from '../messages/opinions.ts';
import { Interpretation } from './interpretation.ts';
import { layerOf, rulesOf } from './rules.ts';

/** Applies the taxonomy in a file, if one is given, to reviews that each speak for themselves. */
export async function loadInterpretation(
  path?: string,
): Promise<<Given extends Opinions>(review: Given) => Given> {
  if (path === undefined) return (review) => review;
  const { readTaxonomy } = await import('./taxonomy-file.ts');
  const interpretation = new Interpretation(rulesOf([layerOf(await readTaxonomy(path))]));
  return (review) => {
    const mentions = interpretation.mentionsOf(review);
    // One that the taxonomy has named would count twice if it were applied again.
    const unnamed = review.unnamed?.filter(
      ({ field, from }) => !mentions.some((each) => each.field === field && each.from === from),
    );
    return Object.assign({}, review, { mentions, unnamed });
  };
}
