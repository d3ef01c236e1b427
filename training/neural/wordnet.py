"""The parts of speech and antonyms of WordNet."""

from collections import defaultdict
from pathlib import Path


def read_antonyms(wordnet: Path, part: str) -> dict[str, set[str]]:
    """Every word of one part of speech, with its antonyms and those of the adjective it is filed under."""
    words, pointers = {}, {}
    for line in (wordnet / f"data.{part}").read_text(encoding="utf-8").splitlines():
        if line[0].isdigit():
            offset, _, kind, count, *rest = line.split(" | ")[0].split()
            end = 2 * int(count, 16)
            words[offset] = [word.split("(")[0] for word in rest[:end:2]]
            links = rest[end + 1 : end + 1 + 4 * int(rest[end])]
            followed = "&" if kind == "s" else "!"
            pointers[offset] = [
                (to, kind) for sign, to in zip(links[::4], links[1::4], strict=True) if sign == followed
            ]
    antonyms: dict[str, set[str]] = defaultdict(set)
    for offset, synonyms in words.items():
        opposed = [
            far for to, kind in pointers[offset] for far, _ in (pointers[to] if kind == "s" else [(to, "")])
        ]
        for word in synonyms:
            antonyms[word] |= {words[far][0] for far in opposed if words[far][0].isalpha()}
    return dict(antonyms)
