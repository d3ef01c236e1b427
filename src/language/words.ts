/** The word cutter for whatever is not a trained model. Each of those keeps the one that it was trained with. */

/** An endless run of letters is cut into forties. */
const RUN = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,39}`;
const joinedBy = (joint: string) => new RegExp(`${RUN}(?:(?:${joint})${RUN}){0,7}`, 'gu');

const WORD = joinedBy("['’]");
const COMPOUND = joinedBy(String.raw`[-'’&]|(?<=\b\w)/(?=\w\b)`);
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}][\p{scx=Han}\p{scx=Katakana}\p{sc=Hiragana}\p{sc=Thai}]{0,200}/gu;
let segmenter: Intl.Segmenter | undefined;

/** Chinese, Japanese and Thai, with spaces put between their words. */
export function spaced(text: string): string {
  return text.replace(UNSPACED, (run) => {
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    const words = [...segmenter.segment(run)].filter(({ isWordLike }) => isWordLike);
    return ` ${words.map(({ segment }) => segment).join(' ')} `;
  });
}

/** A text's words in lower case. With `compounds`, "check-in", "b&b" and "a/c" are one word each. */
export function cutWords(text: string, { compounds = false } = {}): string[] {
  return (
    spaced(text)
      .toLowerCase()
      .match(compounds ? COMPOUND : WORD) ?? []
  );
}
