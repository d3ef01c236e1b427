import type { Alert } from '../messages/alert.ts';
import { isTrouble, type Theme, type Themes } from '../messages/themes.ts';
import { Directions, unpackVector } from '../themes/directions.ts';
import { WELL_PLACED } from '../themes/search.ts';

/** Gives alerts the listed theme that is nearest to what their reviews say, if it is near enough. */
export function withThemes(
  alerts: Alert[],
  { catalogue, themes }: Pick<Themes, 'catalogue' | 'themes'>,
): Alert[] {
  if (!alerts.some(centreOf)) return alerts;
  const listed = new Map(themes.filter(isTrouble).map((theme) => [theme.id, theme]));
  const owners = new Map(catalogue.defined.flatMap(({ id, includes }) => includes.map((each) => [each, id])));
  const centres = [
    ...catalogue.found.map(({ id, centre }) => ({ id: owners.get(id) ?? id, centre })),
    ...catalogue.defined.flatMap(({ id, centres: [centre] }) => (centre ? { id, centre } : [])),
  ].filter(({ id }) => listed.has(id));
  const directions = new Directions(centres.map(({ centre }) => unpackVector(centre)));

  return alerts.map((alert) => {
    const centre = centreOf(alert);
    const [nearest, cosine] = centre ? directions.nearest(unpackVector(centre)) : [-1, -1];
    if (cosine < WELL_PLACED) return alert;
    const { id, name, aspect } = listed.get(centres[nearest].id) as Theme;
    return {
      ...alert,
      aspect: alert.aspect === 'general' ? (aspect ?? 'general') : alert.aspect,
      theme: { id, name },
    };
  });
}

function centreOf({ signs }: Alert): string | undefined {
  return signs?.find((sign) => sign.test === 'theme')?.centre;
}
