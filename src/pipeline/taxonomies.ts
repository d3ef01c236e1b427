import {
  concatMap,
  distinctUntilChanged,
  type Observable,
  retry,
  shareReplay,
  startWith,
  throwError,
  timer,
} from 'rxjs';
import { layerOf, type RuleLayer, type Rules, rulesOf } from '../interpret/rules.ts';
import type { AlertMark } from '../messages/alert.ts';
import { UnavailableError } from '../messages/errors.ts';
import type { Taxonomy } from '../messages/taxonomy.ts';
import { encodeDefinitions } from '../themes/definitions.ts';
import type { Definition } from '../themes/quoted.ts';
import type { EditLog } from './ports.ts';
import { ALL_PRODUCTS, StoredTaxonomy } from './stored-taxonomy.ts';

/** A taxonomy that is ready to apply. */
export interface Encoded {
  rules: RuleLayer;
  themes: Definition[];
}

/** What the taxonomy's log holds, as of one place in it. */
export interface Taxonomies {
  position: number;
  /** By product id or `ALL_PRODUCTS`, each with the position after its last edit. */
  scopes: ReadonlyMap<string, Encoded & { position: number }>;
  marks: StoredTaxonomy['marks'];
  /** Of the analyzer that started last. */
  analyzer?: { fingerprint: string; rules?: RuleLayer };
}

export const NO_TAXONOMIES: Taxonomies = { position: 0, scopes: new Map(), marks: new Map() };

export interface ProductTaxonomy {
  rules: Rules;
  themes: Definition[];
  marks: readonly AlertMark[];
}

export async function encodeTaxonomy(taxonomy: Taxonomy): Promise<Encoded> {
  return { rules: layerOf(taxonomy), themes: await encodeDefinitions(Object.entries(taxonomy.themes)) };
}

/** A ranker that was given no file takes the aspects of the analyzers' file. */
export function fileRules(file: Encoded | undefined, { analyzer }: Taxonomies): RuleLayer | undefined {
  return file?.rules ?? analyzer?.rules;
}

/** The file's taxonomy, that stored for all products, and the product's own. A later theme replaces its namesake. */
export function taxonomyOf(
  productId: string,
  file: Encoded | undefined,
  taxonomies: Taxonomies,
): ProductTaxonomy {
  const stored = [ALL_PRODUCTS, productId].map((scope) => taxonomies.scopes.get(scope));
  const themes = [file, ...stored].flatMap((each) => each?.themes ?? []);
  return {
    rules: rulesOf([fileRules(file, taxonomies), ...stored.map((each) => each?.rules)]),
    themes: [...new Map(themes.map((theme) => [theme.name, theme])).values()],
    marks: taxonomies.marks.get(productId)?.marks ?? [],
  };
}

/** The current state, then each change. Only a taxonomy that has changed is encoded again. */
export function followTaxonomies(log: EditLog): Observable<Taxonomies> {
  const stored = new StoredTaxonomy(log);
  let last: Taxonomies['scopes'] = new Map();
  return log.appended.pipe(
    startWith(undefined),
    concatMap(async () => {
      await stored.catchUp();
      const scopes = new Map(last);
      for (const [scope, { position, taxonomy }] of stored.held) {
        if (last.get(scope)?.position === position) continue;
        scopes.set(scope, { position, ...(await encodeTaxonomy(taxonomy)) });
      }
      last = scopes;
      const { position, analyzer: started } = stored;
      const analyzer = started && {
        fingerprint: started.fingerprint,
        rules: started.aspects && layerOf(started.aspects),
      };
      return { position, scopes, marks: new Map(stored.marks), analyzer };
    }),
    // A ranker outlasts an outage of the log.
    retry({ delay: (error) => (error instanceof UnavailableError ? timer(0) : throwError(() => error)) }),
    distinctUntilChanged((a, b) => a.position === b.position),
    shareReplay({ bufferSize: 1, refCount: true }),
  );
}
