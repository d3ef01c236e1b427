"""Words and their pieces. src/language/multilingual/words.ts does the same at run time."""

import json
import sys
from pathlib import Path

import regex

from ..neural.words import key_of

START = "▁"
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
FIRST, PADDING, LAST, UNKNOWN = range(len(SPECIAL))
MOST_PIECES = 8
LONGEST_PIECE = 16
UNKNOWN_COST = 300

UNSPACED = "\u0e01-\u0e3a\u0e40-\u0e4e\u3005\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u9fff"
HANGUL = "\uac00-\ud7a3"
WORD = regex.compile(
    rf"([{UNSPACED}]+)|([{HANGUL}]+)"
    rf"|([\p{{L}}\p{{N}}](?:(?![{UNSPACED}{HANGUL}])[\p{{L}}\p{{N}}\p{{M}}]){{0,39}})"
    r"|([^\p{Z}\p{Cc}\p{Cf}\p{Cs}\p{M}\p{Emoji_Modifier}])\4{0,39}"
)
MARK = regex.compile(r"\p{M}")

Word = tuple[str, int, int]


def fold(form: str) -> str:
    """As English is folded, but with Thai's vowel AM kept whole and Turkish İ as a plain i."""
    return key_of(form).replace("\u0e4d\u0e32", "\u0e33").replace("\u0307", "")


class Vocabulary:
    """Each line of the file is a piece and its cost, in tenths of a nat."""

    def __init__(self, path: Path) -> None:
        lines = [line.split(" ") for line in path.read_text(encoding="utf-8").split("\n")]
        self.pieces = [piece for piece, _ in lines]
        self.costs = {piece: int(cost) for piece, cost in lines}
        self.rows = {piece: row for row, piece in enumerate(self.pieces)}

    def cut(self, text: str) -> list[str]:
        """The cheapest pieces that spell the text. A character that no piece has stands alone."""
        best = [(0, 0)]
        for end in range(1, len(text) + 1):
            choice = (best[end - 1][0] + self.costs.get(text[end - 1], UNKNOWN_COST), end - 1)
            for start in range(end - 2, max(end - LONGEST_PIECE, 0) - 1, -1):
                cost = self.costs.get(text[start:end])
                if cost is not None and best[start][0] + cost < choice[0]:
                    choice = (best[start][0] + cost, start)
            best.append(choice)
        pieces, end = [], len(text)
        while end:
            pieces.append(text[best[end][1] : end])
            end = best[end][1]
        return pieces[::-1]

    def rows_of(self, key: str) -> list[int]:
        rows = [self.rows.get(piece, UNKNOWN) for piece in self.cut(key) if piece != START]
        return rows[:MOST_PIECES] or [UNKNOWN]

    def split(self, text: str) -> list[Word]:
        """Each word's form and offsets. In Chinese, Japanese, Thai and Korean, a piece is a word."""
        words: list[Word] = []
        for match in WORD.finditer(text):
            form = START + match[0] if match[2] or match[3] else match[0]
            if match[3] or match[4]:
                words.append((form, *match.span()))
                continue
            end = match.end() - len(form)
            for nth, piece in enumerate(self.cut(form)):
                start, end = max(end, match.start()), end + len(piece)
                if nth > 0 and (words[-1][0] == START or MARK.match(piece)):
                    before, start, _ = words.pop()
                    piece = before + piece
                words.append((piece, start, end))
        return words


if __name__ == "__main__":
    # Renews the answers that the TypeScript side is tested against.
    vocabulary, path = Vocabulary(Path("models/multilingual/pieces.txt")), Path(sys.argv[1])
    answers = {
        text: [f"{form} {vocabulary.rows_of(fold(form))}" for form, _, _ in vocabulary.split(text)]
        for text in json.loads(path.read_text(encoding="utf-8"))
    }
    path.write_text(json.dumps(answers, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
