/** Each thing that a person can do to a theme, as a change to the product's taxonomy. */
import type { ThemeDefinition } from '../../messages/taxonomy.ts';
import { MAX_THEME_NAME_LENGTH } from '../../messages/theme-basics.ts';
import type { Theme, ThemeKind } from '../../messages/themes.ts';
import { type Definitions, Refusal } from './backend.ts';

export interface Edit {
  /** Tells the person what was done. */
  done: string;
  /** Changes the product's `own` definitions. It runs again if someone else has changed them meanwhile. */
  apply(own: Definitions, ofAllProducts: Definitions): void;
}

const BLANK = { examples: [], not: [], includes: [], hidden: false };

const distinct = (texts: string[]) => [...new Set(texts)];

/** The name under which a taxonomy defines a theme. The page may not have seen the latest edit yet. */
export function definedName(theme: Theme, definitions: Definitions): string | undefined {
  const byId = [...definitions].find(([, { includes }]) => includes.includes(theme.id));
  return byId?.[0] ?? (theme.defined && definitions.has(theme.name) ? theme.name : undefined);
}

/** A theme's definition as it stands, or one that gives the same theme. */
function definitionOf(theme: Theme, own: Definitions, ofAllProducts: Definitions): [string, ThemeDefinition] {
  for (const definitions of [own, ofAllProducts]) {
    const name = definedName(theme, definitions);
    const definition = definitions.get(name ?? '');
    if (name && definition) return [name, definition];
  }
  // The examples in the server's file cannot be read, so the theme's name and quotations stand in for them.
  const examples = theme.defined ? [theme.name, ...theme.quotes.map(({ text }) => text)] : [];
  const includes = theme.defined ? [theme.id, ...theme.formerIds] : [theme.id];
  let name = theme.name;
  for (let count = 2; own.has(name); count++) {
    name = `${theme.name.slice(0, MAX_THEME_NAME_LENGTH - 6).toWellFormed()} (${count})`;
  }
  return [name, { ...BLANK, kind: theme.kind, includes, examples }];
}

function add(own: Definitions, name: string, definition: ThemeDefinition): void {
  if (own.has(name)) throw new Refusal(409, `You already have a theme named “${name}”.`);
  own.set(name, definition);
}

function amend(theme: Theme, done: string, change: (old: ThemeDefinition) => Partial<ThemeDefinition>): Edit {
  return {
    done,
    apply(own, ofAllProducts) {
      const [name, definition] = definitionOf(theme, own, ofAllProducts);
      own.set(name, { ...definition, ...change(definition) });
    },
  };
}

export const define = (name: string, kind: ThemeKind, examples: string[]): Edit => ({
  done: `Defined “${name}”`,
  apply: (own) => add(own, name, { ...BLANK, kind, examples }),
});

/** The result has the first theme's id and kind. With one theme, this renames it. */
export const merge = (themes: Theme[], name: string): Edit => ({
  done: themes.length > 1 ? `Merged ${themes.length} themes into “${name}”` : `Renamed to “${name}”`,
  apply(own, ofAllProducts) {
    const parts = themes.map((theme) => {
      const [oldName, { examples, not, includes }] = definitionOf(theme, own, ofAllProducts);
      own.delete(oldName);
      // A definition that includes nothing gathers its reviews by its name, which must go on doing so.
      return includes.length > 0
        ? { examples, not, includes }
        : { examples: [oldName, ...examples], not, includes: [theme.id, ...theme.formerIds] };
    });
    const all = (list: 'examples' | 'not' | 'includes') => distinct(parts.flatMap((part) => part[list]));
    const lists = { examples: all('examples'), not: all('not'), includes: all('includes') };
    add(own, name, { ...BLANK, kind: themes[0].kind, ...lists });
  },
});

export const hide = (theme: Theme) => amend(theme, `Hid “${theme.name}”`, () => ({ hidden: true }));

export const exclude = (theme: Theme, words: string) =>
  amend(theme, `“${words}” does not belong in “${theme.name}”`, ({ examples, not }) => ({
    examples: examples.filter((each) => each !== words),
    not: distinct([...not, words]),
  }));

export const addExample = (theme: Theme, words: string) =>
  amend(theme, `Added an example to “${theme.name}”`, ({ examples, not }) => ({
    examples: distinct([...examples, words]),
    not: not.filter((each) => each !== words),
  }));

export const showAgain = (name: string): Edit => ({
  done: `“${name}” is shown again`,
  apply(own) {
    const definition = own.get(name);
    if (definition) own.set(name, { ...definition, hidden: false });
  },
});

export const remove = (name: string): Edit => ({
  done: `Removed the definition of “${name}”`,
  apply: (own) => own.delete(name),
});

/** Puts back the definitions that an edit changed, and leaves alone what others have done to the rest. */
export const undo = (before: Definitions, after: Definitions): Edit => ({
  done: 'Undone',
  apply(own) {
    for (const name of after.keys()) if (!before.has(name)) own.delete(name);
    for (const [name, definition] of before) if (after.get(name) !== definition) own.set(name, definition);
  },
});
