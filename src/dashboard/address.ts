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

/** All of a view's state is in its address, so any view can be bookmarked or sent. */
export function useAddress() {
  const [hash] = useHash({ getInitialValueInEffect: false });
  const [, view = '', query] = /^#\/([^?]*)(.*)$/.exec(hash) ?? [];
  const params: Params = Object.fromEntries(new URLSearchParams(query));
  const changed = (changes: Changes) => addressOf(view, { ...params, ...changes });
  return {
    view,
    params,
    changed,
    go: (changes: Changes) => location.assign(changed(changes)),
    /** Leaves no entry in the history. */
    replace: (changes: Changes) => location.replace(changed(changes)),
  };
}

/** The part of an address that narrows a product's reviews. */
export function sliceOf({ from, to, source, version, where }: Params) {
  return { from, to, source, version, where };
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
