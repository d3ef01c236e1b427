"""Words as the tagger sees them. src/language/neural/words.ts does the same at run time."""

import json
import sys
import unicodedata
from pathlib import Path

import regex

GRAM_BUCKETS = 32768
MOST_GRAMS = 32
LONGEST_PASSAGE = 100
SIDES = ("<pros>", "<cons>")

WORD = regex.compile(
    r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,39}(?:['’][tT](?![\p{L}\p{N}]))?"
    r"|['’](?:[sSdDmM]|re|ve|ll|RE|VE|LL)(?![\p{L}\p{N}])"
    r"|([^\p{Z}\p{Cc}\p{Cf}\p{Cs}\p{M}\p{Emoji_Modifier}])\1{0,39}"
)
REPEATED_LETTER = regex.compile(r"(\p{L})\1{2,}")
REPEATED_SYMBOL = regex.compile(r"^([^\p{L}\p{N}.])\1+$")
SENTENCE_END = regex.compile(
    r"(?<=[.!?])(?<!\b(?:[A-Za-z]|Mr|Mrs|Ms|Dr|St|vs|Prof)\.)\s+"
    r"|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z ])|\s*\n\s*|<br ?/?>"
)


def split_words(text: str) -> list[str]:
    return [match[0] for match in WORD.finditer(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    edges = [0, *(edge for match in SENTENCE_END.finditer(text) for edge in match.span()), len(text)]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def split_sentences(text: str) -> list[list[str]]:
    sentences = (split_words(text[start:end]) for start, end in sentence_spans(text))
    return [words for words in sentences if 0 < len(words) < LONGEST_PASSAGE]


def key_of(word: str) -> str:
    """The spelling that is looked up: plain, lower-case, and with "sooooo" cut to "soo"."""
    plain = unicodedata.normalize("NFKC", word).lower().replace("’", "'")
    if plain.startswith(".."):
        return "..."
    return REPEATED_SYMBOL.sub(r"\1", REPEATED_LETTER.sub(r"\1\1", plain))


def shape_of(word: str) -> int:
    """0 for no capital, 1 for some, 2 for a word of nothing else."""
    if word == word.lower():
        return 0
    return 2 if len(word) > 1 and word == word.upper() else 1


def grams_of(key: str) -> list[int]:
    """The FNV-1a buckets of the key's runs of 3 and 4 characters, which stand in for an unknown word."""
    points = [ord(character) for character in f"<{key}>"]
    buckets = []
    for start in range(len(points) - 2):
        state = 0x811C9DC5
        for length, point in enumerate(points[start : start + 4], 1):
            state = ((state ^ point) * 0x01000193) & 0xFFFFFFFF
            if length >= 3:
                buckets.append((state >> 8) % GRAM_BUCKETS)
    return buckets


def describe(text: str) -> list[str]:
    return [
        f"{word} {key_of(word)} {shape_of(word)} {grams_of(key_of(word))[:MOST_GRAMS]}"
        for word in split_words(text)
    ]


if __name__ == "__main__":
    # Renews the answers that the TypeScript side is tested against.
    path = Path(sys.argv[1])
    texts = json.loads(path.read_text(encoding="utf-8"))
    path.write_text(json.dumps({text: describe(text) for text in texts}, indent=2) + "\n", encoding="utf-8")
