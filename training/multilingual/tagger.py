"""The English tagger's layers, taught to read other languages from vectors of pieces."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ..neural.compose import JOINS, KIND, POLARITY
from ..neural.corpus import endless_batches, optimise, padded
from ..neural.restore import restore
from ..neural.student import IMPLIES, SIZE
from ..neural.words import GRAM_BUCKETS, MOST_GRAMS, grams_of
from .examples import ALLOWED, ANYTHING, NOT_TARGET, Examples
from .pieces import PieceVectors
from .swaps import NEAR, Forms, Swaps
from .words import START

TOKENS, STEPS = 2500, 15_000
REPEATS = {"english": 1, "translated": 2, "native": 10, "written": 8, "real": 3}
# The share of words that are blanked, so that a term is also known by its place.
BLANKED = 0.04
# How much each thing that a sentence is known to hold counts, in the order of examples.HELD.
HELD_WEIGHTS = torch.tensor([0, 0, 0.2, 0.5, 0.5, 0.1, 0.5, 0.5, 0.1, 0.6, 0.6])


class Tagger(nn.Module):
    def __init__(self, english: Path, descriptions: torch.Tensor) -> None:
        super().__init__()
        student, _ = restore(english)
        self.vectors = PieceVectors(descriptions, SIZE, TOKENS, rate=0.22)
        self.layers, self.head = student.layers, student.head

    def forward(self, words: torch.Tensor, pieces: torch.Tensor) -> torch.Tensor:
        states = self.vectors.of_words(words, pieces)
        states = functional.dropout(states, 0.1, self.training)
        for layer in self.layers:
            states, _ = layer(states)
        return self.head(states).transpose(0, 1)


@torch.no_grad()
def english_vectors(english: Path, forms: Forms) -> tuple[torch.Tensor, torch.Tensor]:
    """The English tagger's vector for each form that it knows, and which those are."""
    student, vocabulary = restore(english)
    grams = padded([grams_of(key) for key in vocabulary], MOST_GRAMS, GRAM_BUCKETS)
    table = student.vectors(torch.arange(len(vocabulary)), grams) + student.shapes[0]
    numbers = {key: row for row, key in enumerate(vocabulary)}
    rows = torch.tensor([numbers.get(key.removeprefix(START), -1) for key in forms.keys])
    # Most values lie so far out on tanh that no gradient would reach them there.
    return table[rows].clamp(-1.6, 1.6), rows >= 0


def align(tagger: Tagger, english: Path, forms: Forms, swaps: Swaps, checkpoint: Path) -> None:
    """Gives each word the vector of its nearest English ones, so that the layers can already read it."""
    wanted, is_known = english_vectors(english, forms)
    shares = (swaps.cosines / 0.04).masked_fill(~is_known[swaps.nearest], -1e4).softmax(1)
    wanted[swaps.words] = (shares[..., None] * wanted[swaps.nearest]).sum(1)
    trust = is_known.float()
    trust[swaps.words] = ((swaps.cosines[:, 0] - NEAR) / 0.06).sigmoid() * is_known[swaps.nearest].any(1)
    counts = torch.from_numpy(np.pad(forms.counts, (0, len(trust) - len(forms.counts))))
    chances, pieces = trust * (counts + 1) ** 0.4, forms.pieces()

    def losses() -> Iterator[torch.Tensor]:
        while True:
            for batch in torch.multinomial(chances, 100 * TOKENS, replacement=True).split(TOKENS):
                yield (tagger.vectors(pieces[batch]) - wanted[batch]).square().sum() / 2 / TOKENS

    optimise(tagger.vectors, losses(), checkpoint, 800, 5e-3, float("inf"))
    tagger.vectors.squares.zero_()


def chances_of_states(scores: torch.Tensor) -> torch.Tensor:
    kinds, polarities = scores[..., KIND].softmax(-1), scores[..., POLARITY].softmax(-1)
    return torch.cat([kinds[..., :1], (kinds[..., 1:, None] * polarities[..., None, :]).flatten(-2)], -1)


def known_loss(chances: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, where a negative target is an unknown one."""
    losses = functional.binary_cross_entropy(chances.clamp(1e-5, 1 - 1e-5), wanted.clamp(0), reduction="none")
    return losses * (wanted >= 0)


def likely_unmarked(states: torch.Tensor, is_open: torch.Tensor, held: torch.Tensor) -> torch.Tensor:
    """The likeliest word for each clue, general opinion or neutral term that a sentence may hold.

    No set marks those, so this word is spared. Every other word that is no target is taught to be outside.
    """
    chances = states[..., 3:] * is_open[..., None] * (held[:, None, 2:9] != 0)
    return ((chances == chances.amax(1, keepdim=True)) & (chances > 0.02)).any(-1)


def rating_loss(praise: torch.Tensor, weights: torch.Tensor, rated: torch.Tensor) -> torch.Tensor:
    """A sentence's weightiest parts lean to the side of its review's stars, though some do not."""
    agrees = torch.where(rated[:, None] == 1, 1 - praise, praise)
    return -((agrees + 0.1).log() * weights).sum(1) / weights.sum(1) * (rated >= 0)


def train_tagger(
    tagger: Tagger, examples: Examples, forms: Forms, swaps: Swaps, checkpoint: Path, seconds: float
) -> None:
    corpus, pieces, allowed = examples.corpus, forms.pieces(), torch.from_numpy(ALLOWED).float()
    ids, rules, joins, implied, held = map(
        torch.from_numpy,
        (corpus.ids.astype(int), examples.rules, examples.joins, examples.implied, examples.held),
    )
    rated = torch.from_numpy(examples.rated)

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(examples.repeated(REPEATS), corpus.lengths, TOKENS, exact=True):
            at, _ = corpus.positions(batch)
            words = swaps.apply(ids[at], examples.languages[batch] == "en")
            scores = tagger(words * (torch.rand(words.shape) > BLANKED), pieces)
            states = chances_of_states(scores)
            per_word = -((states * allowed[rules[at]]).sum(-1) + 1e-6).log()
            per_word = per_word * ~likely_unmarked(states.detach(), rules[at] == NOT_TARGET, held[batch])
            per_word += 0.4 * known_loss(scores[..., JOINS].sigmoid(), joins[at].float())
            implies = functional.cross_entropy(scores[..., IMPLIES].mT, implied[at], reduction="none")
            per_word += 0.6 * states[..., 7:].sum(-1).detach() * implies
            polar = states[..., 1:].unflatten(-1, (3, 3)).sum(-2)[..., :2]
            somewhere = torch.cat([states[..., 1:] * (rules[at] >= NOT_TARGET)[..., None], polar], -1).amax(1)
            per_sentence = (known_loss(somewhere, held[batch]) * HELD_WEIGHTS).sum(1)
            praise = scores[..., POLARITY][..., :2].softmax(-1)[..., 0]
            per_sentence += 0.8 * rating_loss(praise, 1.01 - states[..., 0].detach(), rated[batch])
            # Where words have no labels, nothing else keeps a general opinion from spreading over them all.
            spread = (states[..., 4:].sum(-1) * (rules[at] == ANYTHING)).sum(1)
            yield (per_word.sum() + (per_sentence + 0.3 * (spread - 2).relu()).sum()) / TOKENS

    optimise(tagger, losses(), checkpoint, STEPS, 1.5e-3, seconds)
