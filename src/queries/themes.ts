import type { MentionQuotation, Page } from '../messages/api.ts';
import type { Slice } from '../messages/comparison.ts';
import { NotFoundError } from '../messages/errors.ts';
import { quote } from '../messages/opinions.ts';
import { reviewTime } from '../messages/review.ts';
import { type Catalogue, isTrouble, type Theme, type Themes, UNEXPLAINED } from '../messages/themes.ts';
import { inSlice } from '../ranking/slice.ts';
import { describe, isUnexplained, membershipsOf } from '../themes/describe.ts';
import { unlike } from '../themes/search.ts';
import type { Row, ThemeIndex } from '../themes/theme-index.ts';
import { quotationOf } from '../themes/wording.ts';
import { newestFirst, withReview } from './mentions.ts';
import { type Paging, pageOf } from './page.ts';

/** The reviews of a slice that the published themes count, each with its themes. */
function rowsOf(index: ThemeIndex, { catalogue, window }: Themes, slice: Slice): Row[] {
  index.assign(catalogue);
  const belongs = inSlice(slice);
  const start = window ? Date.parse(window.from) : -Infinity;
  return index.assigned.rows.filter(
    ({ opinions }) => belongs(opinions) && (!window || (reviewTime(opinions) ?? start) >= start),
  );
}

/** The published themes, under the same ids and names, counted among a slice's reviews. */
export function themesOfSlice(index: ThemeIndex, published: Themes, slice: Slice, withIds: boolean): Themes {
  const rows = rowsOf(index, published, slice);
  const whole = new Map(published.themes.map((theme) => [theme.id, theme]));
  const memberships = membershipsOf(rows);
  for (const entry of index.assigned.assigner.entries) {
    if (entry.defined && !memberships.has(entry)) memberships.set(entry, { members: [], rows: [] });
  }
  for (const entry of memberships.keys()) if (!whole.has(entry.id)) memberships.delete(entry);
  const figures = describe(rows, memberships, published.ratingScale, withIds);
  const themes = figures.themes.map((theme) => {
    const { name, kind, aspect } = whole.get(theme.id) ?? theme;
    return { ...theme, name, kind, aspect };
  });
  return { ...published, ...figures, themes };
}

/** One quotation for each review that a theme counts, newest first. A merged theme's id leads to its successor. */
export function themeMentionsOf(
  index: ThemeIndex,
  published: Themes,
  wanted: string,
  filter: Slice & Paging,
): Page<MentionQuotation> {
  if (wanted === UNEXPLAINED) return unexplainedOf(rowsOf(index, published, filter), published, filter);
  const theme = published.themes.find(({ id, formerIds }) => id === wanted || formerIds.includes(wanted));
  if (!theme) throw new NotFoundError(`The product has no theme ${JSON.stringify(wanted)}.`);
  const rows = rowsOf(index, published, filter).filter(({ members }) =>
    members.some(({ entry }) => entry.id === theme.id),
  );
  const page = pageOf(newestFirst(rows), filter);
  const items = page.items.map(({ opinions, members }) => {
    const [member] = members
      .filter(({ entry }) => entry.id === theme.id)
      .sort((a, b) => b.asQuote - a.asQuote);
    return withReview(quotationOf(member), member, opinions);
  });
  return { ...page, items };
}

/** Each review is quoted by its longest sentence, with no term marked. */
function unexplainedOf(rows: Row[], published: Themes, paging: Paging): Page<MentionQuotation> {
  const shown = new Set(published.themes.map(({ id }) => id));
  const page = pageOf(
    newestFirst(rows.filter((row) => isUnexplained(row, ({ id }) => shown.has(id)))),
    paging,
  );
  const items = page.items.map(({ opinions }) => {
    const lengths = opinions.sentences.map(({ from, to }) => to - from);
    const quotation = quote(opinions, lengths.indexOf(Math.max(...lengths)));
    return withReview(quotation, { from: quotation.from, to: quotation.from }, opinions);
  });
  return { ...page, items };
}

/** One catalogue to count two sides by: the first's, and those of the second's themes that it lacks. */
export function sharedThemes(a: Themes, b: Themes): { catalogue: Catalogue; themes: Theme[] } {
  const added = unlike(b.catalogue.found, a.catalogue.found);
  const themes = a.themes.concat(b.themes.filter(({ id }) => added.some((theme) => theme.id === id)));
  return {
    catalogue: { ...a.catalogue, found: a.catalogue.found.concat(added) },
    themes: themes.filter(isTrouble),
  };
}

/** The number of a slice's reviews in each theme, by its id. */
export function countsOf(index: ThemeIndex, catalogue: Catalogue, slice: Slice): Map<string, number> {
  index.assign(catalogue);
  const belongs = inSlice(slice);
  const memberships = membershipsOf(index.assigned.rows.filter(({ opinions }) => belongs(opinions)));
  return new Map(Array.from(memberships, ([{ id }, { rows }]) => [id, rows.length]));
}
