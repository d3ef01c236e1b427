/** What the dashboard shares of themes. It imports no schema, so that the page carries no validator. */
import type { Theme, ThemeKind, Themes } from './themes.ts';

export const THEME_KINDS = ['problem', 'request', 'praise', 'rival'] as const;

export const MAX_THEME_NAME_LENGTH = 120;

/** In place of a theme's id, this asks for the unhappy reviews that are in no problem or request. */
export const UNEXPLAINED = 'unexplained';

export const isTrouble = ({ kind }: { kind: ThemeKind }) => kind === 'problem' || kind === 'request';

/** A definition under a found theme's id leaves the naming to its reviews, and so keeps none of their words. */
export const isUnnamed = (name: string, { includes }: { includes: string[] }) => includes.includes(name);

/** A theme's share of each period's reviews, damped so that a period of a few does not tower over the rest. */
export function dampedShares({ trend }: Theme, periods: Themes['periods']): number[] {
  return trend.map((reviews, index) => reviews / (periods[index].reviews + 5));
}
