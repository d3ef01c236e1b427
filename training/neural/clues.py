"""Finds the phrases of data/clues.txt. The teacher then says which of them are meant as opinions."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from .corpus import Corpus
from .files import read_list
from .words import key_of

MODES = ("never", "sure", "always", "alone")
IMPLIED = list(dict.fromkeys(line.split(",")[0] for line in read_list("clues.txt")))
Clue = tuple[int, int, list[int]]


def read_clues() -> dict[tuple[str, ...], Clue]:
    """Each phrase's aspect, its mode, and which of its words are the clue."""
    clues = {}
    for line in read_list("clues.txt"):
        heading, phrases = line.split(": ")
        aspect, mode = heading.split(", ")
        # A comma after a slash is one of a word's choices.
        for phrase in phrases.replace("/, ", "/,\t").split(", "):
            slots = phrase.split()
            own = [index for index, slot in enumerate(slots) if not slot.startswith("(")]
            for words in product(*(slot.strip("()").split("/") for slot in slots)):
                clues[words] = (IMPLIED.index(aspect), MODES.index(mode), own)
    return clues


def find_clues(corpus: Corpus) -> np.ndarray:
    """For each word of the corpus, the aspect that it may imply and the mode, which is 0 for none."""
    clues = read_clues()
    prefixes = {words[:length] for words in clues for length in range(1, len(words) + 1)}
    keys = [key_of(form) for form in corpus.forms]
    ends = np.repeat(corpus.starts + corpus.lengths, corpus.lengths)
    starts = np.flatnonzero(np.array([(key,) in prefixes for key in keys])[corpus.ids])
    ids = corpus.ids.tolist()

    def matches(start: int, end: int) -> Iterable[tuple[int, int, Clue]]:
        words: tuple[str, ...] = ()
        for position in range(start, end):
            words += (keys[ids[position]],)
            if words not in prefixes:
                return
            if words in clues:
                yield len(words), start, clues[words]

    found = [
        match for span in zip(starts.tolist(), ends[starts].tolist(), strict=True) for match in matches(*span)
    ]
    marks = np.zeros((len(ids), 2), dtype=np.uint8)
    # Later marks overwrite earlier ones: the longest phrase wins, and at equal length another sense.
    for _, start, (aspect, mode, own) in sorted(found, key=lambda match: (match[0], match[2][1] == 0)):
        marks[start + own[0] : start + own[-1] + 1] = aspect, mode
    return marks
