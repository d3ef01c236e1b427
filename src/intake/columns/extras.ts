import { MAX_ATTRIBUTES } from '../../messages/limits.ts';
import type { Choices } from '../options.ts';
import { quoted } from '../values/cell.ts';
import { type Attribute, attributesAmong } from './attributes.ts';
import { BODY_FIELDS } from './claims.ts';
import type { Column, Profile } from './column.ts';
import { authorAmong, linkWithIds } from './identity.ts';
import { otherRowTest, type RowTest } from './other-rows.ts';
import { furtherProse, type Prose } from './prose.ts';
import type { Assignment } from './recognise.ts';

/** What the columns give beside a review's fields. */
export interface Extras {
  prose: Prose[];
  /** By the names under which they are kept. */
  attributes: Map<string, Attribute>;
  /** Who wrote the review. It tells a scraper's repeats, and is never stored. */
  author?: Column;
  /** A link that holds the review's id, where no column does. */
  link?: Column;
  whyNoReview?: RowTest;
  /** Doubts that the user should hear of. */
  notes: string[];
}

export const NO_EXTRAS: Extras = { prose: [], attributes: new Map(), notes: [] };

const OWN_PREFIX = 'attributes.';

interface Findings {
  profiles: Profile[];
  records: unknown[];
  isJson: boolean;
  ownShape: boolean;
  assignment: Assignment;
  given: Assignment;
  parents: Profile[];
  /** The column that the user named for a field. */
  chosen(field: string, name: string): Profile;
}

/** Looks through the columns that no field has taken. */
export function extrasOf(findings: Findings, { moreProse, attributes: wanted, option }: Choices): Extras {
  const { profiles, records, isJson, ownShape, assignment, given, parents, chosen } = findings;
  const added = moreProse.map(([field, name]) => ({ field, column: chosen(`${field}+`, name) }));
  // A table of messages spells out the attributes that it has.
  const own = (ownShape && !isJson && wanted.areFound ? profiles : []).flatMap(({ name }) =>
    name.startsWith(OWN_PREFIX) ? [[name.slice(OWN_PREFIX.length), name] as const] : [],
  );
  const labels = [...new Map([...own, ...wanted.chosen])].flatMap(([name, column]) =>
    column ? [[name, { ...chosen(`attributes.${name}`, column), isChosen: true }] as const] : [],
  );
  const taken = new Set([...assignment.values(), ...parents, ...added.map(({ column }) => column)]);
  // The further items of a list are read with its first.
  const items = new Set(profiles.flatMap((column) => column.items?.slice(1) ?? []));
  const free = profiles.filter((column) => !taken.has(column) && !items.has(column.path[0] as number));

  // Messages in JSON mean what they would over HTTP, where other fields are not read.
  const isMessage = ownShape && isJson;
  const { read, unread } = furtherProse(free, assignment, given, records);
  const prose = [...added, ...(isMessage ? [] : read)];
  const left = isMessage ? [...read.map(({ column }) => column), ...unread] : unread;
  const rest = free.filter(
    (column) => !left.includes(column) && !prose.some((each) => each.column === column),
  );

  const product = assignment.get('productId') ?? assignment.get('productName');
  const author = authorAmong(rest);
  const unchosen = rest.filter(({ path }) => !labels.some(([, column]) => column.path === path));
  const found = isMessage || !wanted.areFound ? [] : [...attributesAmong(unchosen, product, records)];
  const reviews = Math.max(0, ...BODY_FIELDS.map((field) => assignment.get(field)?.distinct ?? 0));
  const names = left.slice(0, 20).map(({ name }) => quoted(name));
  return {
    prose,
    attributes: new Map(
      [...labels, ...found.filter(([name]) => !wanted.chosen.has(name))].slice(0, MAX_ATTRIBUTES),
    ),
    author,
    link: ownShape || assignment.has('id') ? undefined : linkWithIds(rest, reviews),
    whyNoReview: isMessage ? undefined : otherRowTest(parents, rest, assignment, records),
    notes:
      left.length === 0
        ? []
        : [
            `columns of prose that are not read: ${names.join(', ')} (${option('map', 'text+=COLUMN')} reads one too)`,
          ],
  };
}
