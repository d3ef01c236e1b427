/** Each thing that a person can do to a theme, as a change to the product's taxonomy. */

import { ConflictError } from './errors.ts';
import type { Example, Place, ThemeDefinition } from './taxonomy.ts';
import { type Definitions, type Edit, keyOfPlace, placeOf } from './taxonomy-sections.ts';
import { MAX_THEME_NAME_LENGTH } from './theme-basics.ts';
import type { Theme, ThemeKind } from './themes.ts';

const BLANK = { examples: [], not: [], includes: [], hidden: false };

const keyOf = (example: Example) => (typeof example === 'string' ? example : keyOfPlace(example));
const distinct = <Entry extends Example>(entries: Entry[]) => [
  ...new Map(entries.map((each) => [keyOf(each), each])).values(),
];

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
  const { id, kind } = theme;
  if (!theme.defined) return [id, { ...BLANK, kind, includes: [id] }];
  // The examples in the server's file cannot be read, so the theme's name and quotations stand in for them.
  const examples = [theme.name, ...theme.quotes.map((quotation) => placeOf(quotation))];
  let name = theme.name;
  for (let count = 2; own.has(name); count++) {
    name = `${theme.name.slice(0, MAX_THEME_NAME_LENGTH - 6).toWellFormed()} (${count})`;
  }
  return [name, { ...BLANK, kind, includes: [id, ...theme.formerIds], examples }];
}

function add(own: Definitions, name: string, definition: ThemeDefinition): void {
  if (own.has(name)) throw new ConflictError(`You already have a theme named “${name}”.`);
  own.set(name, definition);
}

function amend(theme: Theme, done: string, change: (old: ThemeDefinition) => Partial<ThemeDefinition>): Edit {
  return {
    done,
    apply({ themes: own }, { themes: ofAllProducts }) {
      const [name, definition] = definitionOf(theme, own, ofAllProducts);
      own.set(name, { ...definition, ...change(definition) });
    },
  };
}

export const define = (name: string, kind: ThemeKind, examples: string[]): Edit => ({
  done: `Defined “${name}”`,
  apply: ({ themes: own }) => add(own, name, { ...BLANK, kind, examples }),
});

/** The result has the first theme's id and kind. With one theme, this renames it. */
export const merge = (themes: Theme[], name: string): Edit => ({
  done: themes.length > 1 ? `Merged ${themes.length} themes into “${name}”` : `Renamed to “${name}”`,
  apply({ themes: own }, { themes: ofAllProducts }) {
    const parts = themes.map((theme) => {
      const [oldName, { examples, not, includes }] = definitionOf(theme, own, ofAllProducts);
      own.delete(oldName);
      // A definition that includes nothing gathers its reviews by its name, which must go on doing so.
      return includes.length > 0
        ? { examples, not, includes }
        : { examples: [oldName, ...examples], not, includes: [theme.id, ...theme.formerIds] };
    });
    const all = (list: 'examples' | 'not') => distinct(parts.flatMap((part) => part[list]));
    const lists = {
      examples: all('examples'),
      not: all('not'),
      includes: distinct(parts.flatMap(({ includes }) => includes)),
    };
    // A name that the person has left as it was found is a reviewer's words, and is not stored.
    const isFound = themes.length > 1 && !themes[0].defined && name === themes[0].name;
    add(own, isFound ? themes[0].id : name, { ...BLANK, kind: themes[0].kind, ...lists });
  },
});

export const hide = (theme: Theme) => amend(theme, `Hid “${theme.name}”`, () => ({ hidden: true }));

const without = (examples: Example[], place: Place) =>
  examples.filter((each) => keyOf(each) !== keyOf(place));

export const exclude = (theme: Theme, place: Place) =>
  amend(theme, `The quotation does not belong in “${theme.name}”`, ({ examples, not }) => ({
    examples: without(examples, place),
    not: distinct([...not, place]),
  }));

export const addExample = (theme: Theme, place: Place) =>
  amend(theme, `Added an example to “${theme.name}”`, ({ examples, not }) => ({
    examples: distinct([...examples, place]),
    not: without(not, place),
  }));

export const showAgain = (name: string, label: string): Edit => ({
  done: `“${label}” is shown again`,
  apply({ themes: own }) {
    const definition = own.get(name);
    if (definition) own.set(name, { ...definition, hidden: false });
  },
});
