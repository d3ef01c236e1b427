"""Gives a term the English aspect whose vector is nearest to the sum of its pieces' vectors."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from torch.nn import functional

from ..neural.corpus import padded
from .examples import Examples
from .pieces import PieceVectors
from .swaps import Forms, Swaps
from .words import PADDING

TERMS = 400
LEAST_COSINE = 0.65
MOST_PIECES = 12
# For each term, as its pieces, how much speaks for each name.
Votes = dict[tuple[int, ...], dict[int, float]]


def spans_of(inside: np.ndarray, joins: np.ndarray) -> Iterator[tuple[int, int]]:
    follows = np.append(inside & joins & np.roll(inside, 1), False)
    starts, ends = np.flatnonzero(inside & ~follows[:-1]), np.flatnonzero(inside & ~follows[1:]) + 1
    return zip(starts.tolist(), ends.tolist(), strict=False)


def gather_votes(examples: Examples, forms: Forms, swaps: Swaps) -> Votes:
    """From labelled terms, and from words that translate an English term."""
    votes: Votes = defaultdict(partial(defaultdict, float))
    corpus, named = examples.corpus, examples.named
    of_word: dict[int, Counter[int]] = defaultdict(Counter)
    for start, end in spans_of(named >= 0, examples.joins == 1):
        votes[tuple(row for form in corpus.ids[start:end] for row in forms.rows[form])][named[start]] += 1
        if end == start + 1:
            of_word[corpus.ids[start]][named[start]] += 1
    for form, nearest, cosines in zip(
        *(each.tolist() for each in (swaps.words, swaps.nearest, swaps.cosines)), strict=True
    ):
        for english, cosine in zip(nearest, cosines, strict=True):
            if english in of_word and cosine > max(LEAST_COSINE, cosines[0] - 0.1):
                votes[tuple(forms.rows[form])][of_word[english].most_common(1)[0][0]] += cosine - 0.5
    return votes


def naming_losses(vectors: PieceVectors, names: torch.Tensor, votes: Votes) -> Iterator[torch.Tensor]:
    leaders = [(term, *max(counts.items(), key=lambda vote: vote[1])) for term, counts in votes.items()]
    pieces = padded([term for term, _, _ in leaders], MOST_PIECES, PADDING)
    wanted = torch.tensor([name for _, name, _ in leaders])
    chances = torch.tensor([weight for _, _, weight in leaders]) ** 0.6
    while True:
        for batch in torch.multinomial(chances, 1000 * TERMS, replacement=True).split(TERMS):
            cosines = functional.normalize(vectors(pieces[batch])) @ functional.normalize(names).T
            yield functional.cross_entropy(18 * cosines, wanted[batch], reduction="sum")
