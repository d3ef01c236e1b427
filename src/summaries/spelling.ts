import { compareNames } from '../messages/names.ts';
import type { AnswerIndex } from './answer-index.ts';
import type { WordVectors } from './vectors.ts';
import { type Word, wordsOf } from './words.ts';

/** A shorter word is too often one changed letter from another word. */
const SHORTEST_WITH_WRONG_LETTER = 6;
/** Reviewers slip too, but they write the right word this many times as often. */
const COMMONER = 5;

/** How a written word may have come from a meant one, the likeliest first; 0 where it cannot have. */
function slipOf(written: string, meant: string): number {
  if (Math.abs(written.length - meant.length) > 1 || written === meant) return 0;
  let at = 0;
  while (written[at] === meant[at]) at++;
  const restsAgree = (inWritten: number, inMeant: number) =>
    written.slice(at + inWritten) === meant.slice(at + inMeant);
  const isSwapped = written[at] === meant[at + 1] && written[at + 1] === meant[at] && restsAgree(2, 2);
  const isDoubled = written[at] === written[at - 1] && restsAgree(1, 0);
  if (isSwapped || isDoubled || restsAgree(0, 1)) return SLIP.usual;
  return written.length >= SHORTEST_WITH_WRONG_LETTER && (restsAgree(1, 1) || restsAgree(1, 0))
    ? SLIP.wrongLetter
    : 0;
}

const SLIP = { usual: 2, wrongLetter: 1 };

/**
 * The word that was likely meant: one of the product's, or of the `listed`. Where the written word is English too,
 * as "diver" is, it gives way only to a term for one of the product's aspects.
 */
export function respell(
  word: Word,
  index: AnswerIndex,
  vectors: WordVectors,
  listed: readonly string[],
): Word {
  const { vocabulary, aspectTerms } = index;
  const isEnglish = vectors.has(word.stem);
  if (/\d/.test(word.text) || (isEnglish && aspectTerms.aspectsOf(word.stem).length > 0)) return word;
  const least = COMMONER * (vocabulary.find(word.stem)?.sentences ?? 0);
  const [best] = [...vocabulary.spellings(), ...listed]
    .map((text) => ({ text, slip: slipOf(word.text, text) }))
    .filter(({ slip }) => slip >= (isEnglish ? SLIP.usual : SLIP.wrongLetter))
    .map(({ text, slip }) => {
      const [meant] = wordsOf(text);
      const isTerm = aspectTerms.aspectsOf(meant.stem).length > 0;
      return { meant, slip, isTerm, uses: vocabulary.find(meant.stem)?.sentences ?? 0 };
    })
    .filter(
      ({ meant, isTerm, uses }) =>
        meant.content && uses >= least && (!isEnglish || (isTerm && uses >= COMMONER)),
    )
    .sort(
      (a, b) =>
        b.slip - a.slip ||
        Number(b.isTerm) - Number(a.isTerm) ||
        b.uses - a.uses ||
        compareNames(a.meant.text, b.meant.text),
    );
  return best?.meant ?? word;
}
