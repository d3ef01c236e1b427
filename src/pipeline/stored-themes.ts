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
import { UnavailableError } from '../messages/errors.ts';
import type { DefinedTheme } from '../messages/themes.ts';
import { encodeDefinitions } from '../themes/definitions.ts';
import type { TaxonomyLog } from './ports.ts';
import { ALL_PRODUCTS, StoredTaxonomy } from './stored-taxonomy.ts';

/** The themes that the stored taxonomies define, by product id or `ALL_PRODUCTS`, as of one place in their log. */
export interface StoredThemes {
  position: number;
  scopes: ReadonlyMap<string, { position: number; themes: DefinedTheme[] }>;
}

export const NO_STORED_THEMES: StoredThemes = { position: 0, scopes: new Map() };

/** The file's themes, those stored for all products, and the product's own. A later one replaces its namesake. */
export function themesOf(
  productId: string,
  fromFile: DefinedTheme[],
  { scopes }: StoredThemes,
): DefinedTheme[] {
  const stored = [ALL_PRODUCTS, productId].flatMap((scope) => scopes.get(scope)?.themes ?? []);
  return [...new Map([...fromFile, ...stored].map((theme) => [theme.name, theme])).values()];
}

/** The current state, then each change. Only a taxonomy that has changed is encoded again. */
export function followStoredThemes(log: TaxonomyLog): Observable<StoredThemes> {
  const stored = new StoredTaxonomy(log);
  let last: StoredThemes['scopes'] = new Map();
  return log.appended.pipe(
    startWith(undefined),
    concatMap(async () => {
      await stored.catchUp();
      const scopes = new Map(last);
      for (const [scope, { position, taxonomy }] of stored.held) {
        if (last.get(scope)?.position === position) continue;
        scopes.set(scope, { position, themes: await encodeDefinitions(Object.entries(taxonomy.themes)) });
      }
      last = scopes;
      return { position: stored.position, scopes };
    }),
    // A ranker outlasts an outage of the log.
    retry({ delay: (error) => (error instanceof UnavailableError ? timer(0) : throwError(() => error)) }),
    distinctUntilChanged((a, b) => a.position === b.position),
    shareReplay({ bufferSize: 1, refCount: true }),
  );
}
