"""Sentences cut into words and clauses, and the reviews that split.ts wrote."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from ..neural.corpus import DEVICE, Corpus, to_device
from ..neural.files import Record
from ..neural.words import WORD, split_words

# The answer keys are of these products, so no stage reads their reviews.
SCORED = {"apple-iphone-xr", "gmc-acadia", "jbl-t110bt", "nielsen", "ryanair", "seamless", "zomato"}
# These are labelled like the others, and kept for checking.
HELD_OUT = {"gfk", "hotel-218492", "kia-sedona", "samsung-5044601", "toast"}


class Passage(NamedTuple):
    words: list[str]
    # Each word's clause, from 0. The word that marks pros or cons has -1.
    clauses: list[int]


def read_reviews(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as lines:
        return [review for review in map(json.loads, lines) if review["product"] not in SCORED]


def cut(text: str, side: str, starts: list[int]) -> Passage:
    """`starts` are UTF-16 offsets."""
    passage = Passage([f"<{side}>"], [-1]) if side else Passage([], [])
    for match in WORD.finditer(text):
        at = match.start()
        if not text.isascii():
            at = len(text[:at].encode("utf-16-le", "surrogatepass")) // 2
        passage.words.append(match[0])
        passage.clauses.append(bisect_right(starts, at) - 1)
    return passage


def join(lines: Sequence[str], link: str = "") -> Passage:
    """One sentence, with a clause for each line. A comma ends a clause, and a conjunction starts one."""
    passage = Passage([], [])
    for clause, line in enumerate(lines):
        if clause > 0 and link:
            passage.words.append(link)
            passage.clauses.append(clause if link.isalpha() else clause - 1)
        words = split_words(line if clause == len(lines) - 1 else line.rstrip(".!?"))
        passage.words.extend(words)
        passage.clauses.extend([clause] * len(words))
    return passage


class Clauses:
    """Many passages as flat arrays. Clauses are numbered through all of them."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.corpus = Corpus([passage.words for passage in passages])
        self.of_word = np.fromiter((clause for each in passages for clause in each.clauses), dtype=np.int64)
        self.counts = np.array([passage.clauses[-1] + 1 for passage in passages])
        self.firsts = np.cumsum(self.counts) - self.counts

    def members(self, batch: np.ndarray, of_token: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Whether each token is in each clause, as [sentence, clause, token], and the clauses' numbers."""
        places = torch.arange(int(self.counts[batch].max()), device=DEVICE)
        numbers = to_device(self.firsts[batch])[:, None] + places
        return of_token[:, None, :] == places[:, None], numbers.clamp(max=int(self.counts.sum()) - 1)
