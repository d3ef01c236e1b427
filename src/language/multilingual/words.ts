// Words and their pieces, as the network was trained to see them. training/multilingual/words.py must agree.
import { keyOf, type Words } from '../neural/words.ts';

/** Opens a piece that starts a word. */
const START = '▁';
const UNKNOWN_ROW = 3;
const MOST_PIECES = 8;
const LONGEST_PIECE = 16;
const UNKNOWN_COST = 300;

const UNSPACED = String.raw`\u0e01-\u0e3a\u0e40-\u0e4e\u3005\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u9fff`;
const HANGUL = String.raw`\uac00-\ud7a3`;
/** Its groups are a run of Thai, Japanese or Chinese, a run of Korean, any other word, and a repeated symbol. */
const WORD = new RegExp(
  [
    `([${UNSPACED}]+)|([${HANGUL}]+)`,
    String.raw`([\p{L}\p{N}](?:(?![${UNSPACED}${HANGUL}])[\p{L}\p{N}\p{M}]){0,39})`,
    String.raw`([^\p{Z}\p{Cc}\p{Cf}\p{Cs}\p{M}\p{Emoji_Modifier}])\4{0,39}`,
  ].join('|'),
  'gu',
);
const MARK = /^\p{M}/u;

/** As English is folded, but with Thai's vowel AM kept whole and Turkish İ as a plain i. */
const fold = (form: string) => keyOf(form).replaceAll('\u0e4d\u0e32', '\u0e33').replaceAll('\u0307', '');

export class Vocabulary {
  readonly #rows = new Map<string, number>();
  readonly #costs: number[] = [];

  /** Each line is a piece and its cost. */
  constructor(lines: readonly string[]) {
    for (const line of lines) {
      const space = line.indexOf(' ');
      this.#rows.set(line.slice(0, space), this.#costs.push(Number(line.slice(space))) - 1);
    }
  }

  get size(): number {
    return this.#costs.length;
  }

  /** In Chinese, Japanese, Thai and Korean, a piece is a word. A form that starts a spaced word opens with ▁. */
  readonly split = (text: string): Words => {
    const words = { forms: [] as string[], starts: [] as number[], ends: [] as number[] };
    const { forms, starts, ends } = words;
    WORD.lastIndex = 0;
    for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
      const form = match[2] || match[3] ? START + match[0] : match[0];
      let end = WORD.lastIndex - form.length;
      let last: string | undefined;
      for (const piece of match[1] || match[2] ? this.#cut(form) : [form]) {
        const start = Math.max(end, match.index);
        end += piece.length;
        if (last === START || (last !== undefined && MARK.test(piece))) {
          last = forms[forms.length - 1] += piece;
          ends[ends.length - 1] = end;
        } else {
          last = piece;
          forms.push(piece);
          starts.push(start);
          ends.push(end);
        }
      }
    }
    return words;
  };

  /** The rows of a form's pieces. */
  rowsOf(form: string): number[] {
    const pieces = this.#cut(fold(form)).filter((piece) => piece !== START);
    const rows = pieces.slice(0, MOST_PIECES).map((piece) => this.#rows.get(piece) ?? UNKNOWN_ROW);
    return rows.length > 0 ? rows : [UNKNOWN_ROW];
  }

  /** The cheapest pieces that spell the text. A character that no piece has stands alone. */
  #cut(text: string): string[] {
    const costs = [0];
    const starts = [0];
    for (let end = 1; end <= text.length; end++) {
      const single = end - ((text.codePointAt(end - 2) ?? 0) > 0xffff ? 2 : 1);
      costs[end] = Infinity;
      for (let start = single; start >= Math.max(end - LONGEST_PIECE, 0); start--) {
        const row = this.#rows.get(text.slice(start, end));
        if (row === undefined && start < single) continue;
        const cost = costs[start] + (row === undefined ? UNKNOWN_COST : this.#costs[row]);
        if (cost < costs[end]) [costs[end], starts[end]] = [cost, start];
      }
    }
    const pieces: string[] = [];
    for (let end = text.length; end > 0; end = starts[end]) pieces.push(text.slice(starts[end], end));
    return pieces.reverse();
  }
}
