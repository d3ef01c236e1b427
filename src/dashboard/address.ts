import { useDebouncedCallback, useDidUpdate, useHash } from '@mantine/hooks';
import { useState } from 'react';

export type Params = Record<string, string | undefined>;
export type Changes = Record<string, string | number | string[] | null | undefined>;

/** Blank values are left out, and a list repeats its name. */
export function queryString(params: Changes): string {
  const pairs = Object.entries(params).flatMap(([name, values]) =>
    [values ?? ''].flat().flatMap((value) => (value === '' ? [] : [[name, String(value)]])),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

/** Ids are free text, so they go in the query, where every character survives. */
export function addressOf(view: string, params: Changes = {}): string {
  return `#/${view}${queryString(params)}`;
}

/** What narrows a product's reviews in every view. */
export type Filter = Partial<Record<'from' | 'to' | 'source' | 'version', string>> & { where: string[] };

/** The filter in a query, or the one whose names have a prefix, such as a comparison's `a.`. */
export function filterIn(query: URLSearchParams, prefix = ''): Filter {
  const [from, to, source, version] = ['from', 'to', 'source', 'version'].map(
    (name) => query.get(prefix + name) || undefined,
  );
  return { from, to, source, version, where: query.getAll(`${prefix}where`) };
}

export const NO_FILTER = filterIn(new URLSearchParams());

/** A comparison's sides stand in an address as they do in the API: a.productId, b.from. */
export function onSide(side: string, fields: Changes): Changes {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [`${side}.${name}`, value]));
}

export const bothSides = (a: Changes, b: Changes) => ({ ...onSide('a', a), ...onSide('b', b) });

/**
 * All of a view's state is in its address, so any view can be bookmarked or sent. A view of a product spreads
 * `filter` into each of its reads, and into each link to another view of that product.
 */
export function useAddress() {
  const [hash] = useHash({ getInitialValueInEffect: false });
  const [, view = '', search] = /^#\/([^?]*)(.*)$/.exec(hash) ?? [];
  const query = new URLSearchParams(search);
  const params: Params = Object.fromEntries(query);
  const lists = Object.fromEntries(Object.keys(params).map((name) => [name, query.getAll(name)]));
  const changed = (changes: Changes) => addressOf(view, { ...lists, ...changes });
  return {
    view,
    query,
    params,
    filter: filterIn(query),
    changed,
    go: (changes: Changes) => location.assign(changed(changes)),
    /** Leaves no entry in the history. */
    replace: (changes: Changes) => location.replace(changed(changes)),
  };
}

/** An input's own copy of a value from the address, which follows once the typing pauses. */
export function useTyped(value: string, onSettled: (typed: string) => void) {
  const [typed, setTyped] = useState(value);
  const settle = useDebouncedCallback(onSettled, 250);
  useDidUpdate(() => {
    if (!settle.isPending()) setTyped(value);
  }, [value]);
  const type = (text: string) => {
    setTyped(text);
    settle(text);
  };
  return [typed, type] as const;
}
