import type { MentionQuotation, Page } from '../messages/api.ts';
import type { Slice } from '../messages/comparison.ts';
import { NotFoundError } from '../messages/errors.ts';
import { type Opinions, quote } from '../messages/opinions.ts';
import { type Catalogue, type Themes, UNEXPLAINED } from '../messages/themes.ts';
import { inSlice, type Scope, windowOf } from '../ranking/slice.ts';
import { filterGradually, finishGradually } from '../store/gradually.ts';
import { describe, isUnexplained, membershipsOf } from '../themes/describe.ts';
import type { Row, ThemeIndex } from '../themes/theme-index.ts';
import { quotationOf } from '../themes/wording.ts';
import { withReview } from './mentions.ts';
import { type Paging, pageOf } from './page.ts';
import { newestFirst } from './reviews.ts';

/** The reviews of a slice, each with its themes in a catalogue. */
export async function rowsOf(index: ThemeIndex, catalogue: Catalogue, scope: Scope): Promise<Row[]> {
  const belongs = inSlice(scope);
  await finishGradually(index.assigning(catalogue, belongs));
  return filterGradually(index.assigned.rows, ({ opinions }) => belongs(opinions));
}

/** The published themes, under the same ids and names, counted among a slice's reviews. */
export async function themesOfSlice(
  index: ThemeIndex,
  published: Themes,
  slice: Slice,
  withIds: boolean,
): Promise<Themes> {
  const scope = { ...slice, window: published.window };
  const rows = await rowsOf(index, published.catalogue, scope);
  const whole = new Map(published.themes.map((theme) => [theme.id, theme]));
  const memberships = await finishGradually(membershipsOf(rows));
  for (const entry of index.assigned.assigner.entries) {
    if (entry.defined && !memberships.has(entry)) memberships.set(entry, { members: [], rows: [] });
  }
  for (const entry of memberships.keys()) if (!whole.has(entry.id)) memberships.delete(entry);
  const figures = await finishGradually(describe(rows, memberships, published.ratingScale, withIds));
  const themes = figures.themes.map((theme) => {
    const { name, kind, aspect } = whole.get(theme.id) ?? theme;
    return { ...theme, name, kind, aspect };
  });
  return { ...published, ...figures, window: windowOf(scope), themes };
}

/** A theme by its id, a former id or its name, with the rows of a slice that it counts. `unexplained` is no theme. */
export async function rowsInTheme(index: ThemeIndex, published: Themes, wanted: string, slice: Slice) {
  const { themes, catalogue, window } = published;
  const theme =
    themes.find(({ id, formerIds }) => id === wanted || formerIds.includes(wanted)) ??
    themes.find(({ name }) => name === wanted);
  if (!theme && wanted !== UNEXPLAINED)
    throw new NotFoundError(`The product has no theme ${JSON.stringify(wanted)}.`);
  const shown = new Set(themes.map(({ id }) => id));
  const rows = await filterGradually(await rowsOf(index, catalogue, { ...slice, window }), (row) =>
    theme
      ? row.members.some(({ entry }) => entry.id === theme.id)
      : isUnexplained(row, ({ id }) => shown.has(id)),
  );
  return { theme, rows };
}

/** One quotation for each review that a theme counts, newest first. */
export async function themeMentionsOf(
  index: ThemeIndex,
  published: Themes,
  wanted: string,
  filter: Slice & Paging,
): Promise<Page<MentionQuotation>> {
  const { theme, rows } = await rowsInTheme(index, published, wanted, filter);
  const page = pageOf(await newestFirst(rows, ({ opinions }) => opinions), filter);
  const items = page.items.map(({ opinions, members }) => {
    if (!theme) return longestSentenceOf(opinions);
    const [member] = members
      .filter(({ entry }) => entry.id === theme.id)
      .sort((a, b) => b.asQuote - a.asQuote);
    return withReview(quotationOf(member), member, opinions);
  });
  return { ...page, items };
}

/** No term is marked in it. */
function longestSentenceOf(opinions: Opinions): MentionQuotation {
  const lengths = opinions.sentences.map(({ from, to }) => to - from);
  const quotation = quote(opinions, lengths.indexOf(Math.max(...lengths)));
  return withReview(quotation, { from: quotation.from, to: quotation.from }, opinions);
}
