import type { Opinions } from '../../src/messages/opinions.ts';
import { DEFAULT_SCALE } from '../../src/messages/review.ts';
import { type DefinedTheme, isTrouble, type Theme } from '../../src/messages/themes.ts';
import { finish } from '../../src/ranking/steps.ts';
import { ThemeTracker } from '../../src/themes/tracker.ts';

/** The problems and requests after each piece of the reviews, as the ranker would publish them. */
export function troublesAfter(pieces: readonly Opinions[][], definitions: DefinedTheme[] = []): Theme[][] {
  const tracker = new ThemeTracker();
  tracker.definitions = definitions;
  let offset = 0;
  return pieces.map((piece) => {
    for (const opinions of piece) tracker.add(Object.assign(opinions, { stamp: [0, 0, offset++] }));
    const [{ productId, productName, ratingScale = DEFAULT_SCALE }] = piece;
    return finish(tracker.figures({ productId, productName, ratingScale }, true)).themes.filter(isTrouble);
  });
}

export const membersOf = (themes: readonly Theme[]) => themes.map(({ reviewIds = [] }) => reviewIds);
