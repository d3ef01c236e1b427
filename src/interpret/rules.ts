import { createHash } from 'node:crypto';
import type { AspectRules, Correction, Taxonomy } from '../messages/taxonomy.ts';

/** One taxonomy, less its themes. */
export interface RuleLayer extends AspectRules, Pick<Taxonomy, 'corrections'> {
  /** A digest of the whole taxonomy. */
  id: string;
}

/** What a team has said of a product's aspects. */
export interface Rules {
  /** The ids of its layers, with a slash between them. */
  id: string;
  taxonomies: readonly AspectRules[];
  corrections: readonly Correction[];
}

export function layerOf(taxonomy: Partial<Taxonomy>): RuleLayer {
  const { merge, split, rename, ignore, corrections, themes } = taxonomy;
  const sections = JSON.stringify([merge, split, rename, ignore, corrections, themes]);
  return {
    id: createHash('sha256').update(sections).digest('hex').slice(0, 12),
    merge,
    split,
    rename,
    ignore,
    corrections,
  };
}

/** From the file's taxonomy, that of all products and the product's own, in that order. */
export function rulesOf(layers: readonly (RuleLayer | undefined)[]): Rules {
  return {
    id: layers.some(Boolean) ? layers.map((layer) => layer?.id).join('/') : '',
    taxonomies: layers.filter((layer) => layer !== undefined),
    corrections: layers.flatMap((layer) => layer?.corrections ?? []),
  };
}

export const NO_RULES = rulesOf([]);
