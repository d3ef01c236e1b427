"""The shipped encoder: the tagger's kind of network, whose words' outputs are pooled over each clause."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from ..neural.corpus import DEVICE, batches, endless_batches, optimise, to_device
from ..neural.student import Spellings, Student, roughen
from .passages import Clauses
from .teacher import KIND, NAME, VECTOR

SIZE = 192
# A word's outputs: its weight in its clause, whether it is a rival's name, then its say in the clause's.
WEIGHT, RIVAL, POOLED = 0, 1, slice(2, 2 + VECTOR.stop)


def pool(scores: torch.Tensor, members: torch.Tensor) -> torch.Tensor:
    """src/language/themes/pool.ts does the same at run time."""
    weights = scores[:, None, :, WEIGHT].masked_fill(~members, -1e4).softmax(-1)
    return weights @ scores[..., POOLED]


def train_student(
    student: Student,
    vocabulary: list[str],
    clauses: Clauses,
    labels: tuple[torch.Tensor, torch.Tensor],
    checkpoint: Path,
    scale: float,
    seconds: float,
) -> None:
    corpus, of_word = clauses.corpus, to_device(clauses.of_word)
    spellings = Spellings(vocabulary, corpus, round(12_000 * scale))
    tokens = max(500, round(48_000 * scale))

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(np.arange(len(corpus.lengths)), corpus.lengths, tokens, exact=True):
            positions, _ = corpus.positions(batch)
            rough = roughen(spellings.keys[positions], spellings.shapes[positions], spellings)
            scores = student(*rough, spellings)
            members, numbers = clauses.members(batch, of_word[positions])
            found, wanted = pool(scores, members), labels[0][numbers].float()
            kinds = wanted[..., KIND].softmax(-1)
            kind = -(kinds * found[..., KIND].log_softmax(-1)).sum(-1)
            name = (found[..., NAME] - wanted[..., NAME]).square()
            far = 1 - functional.cosine_similarity(found[..., VECTOR], wanted[..., VECTOR], -1)
            per_clause = kind + (1.1 - kinds[..., 0]) * (8 * far + 0.05 * name)
            rival = functional.binary_cross_entropy_with_logits(
                scores[..., RIVAL], labels[1][positions], reduction="sum"
            )
            yield ((per_clause * members.any(-1)).sum() + rival) * 8 / tokens

    optimise(student, losses(), checkpoint, max(2, round(20_000 * scale)), 4e-3, seconds)


@torch.no_grad()
def predict(student: Student, vocabulary: list[str], clauses: Clauses) -> torch.Tensor:
    """Every clause's outputs, as the teacher gives them."""
    corpus, of_word = clauses.corpus, to_device(clauses.of_word)
    spellings = Spellings(vocabulary, corpus, 0)
    outputs = torch.zeros(int(clauses.counts.sum()), VECTOR.stop, device=DEVICE)
    for batch in batches(np.arange(len(corpus.lengths)), corpus.lengths, 8000, exact=True):
        positions, _ = corpus.positions(batch)
        members, numbers = clauses.members(batch, of_word[positions])
        found = pool(student(spellings.keys[positions], spellings.shapes[positions], spellings), members)
        outputs[numbers[members.any(-1)]] = found[members.any(-1)]
    outputs[:, VECTOR] = functional.normalize(outputs[:, VECTOR], dim=-1)
    return outputs
