"""Trains the student on the labels themselves, with no teacher. That takes minutes on one core."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from transformers import AutoModel, AutoTokenizer

from ..neural.corpus import DEVICE, optimise, to_device
from ..neural.student import Spellings, Student, roughen
from .student import RIVAL, pool
from .teacher import VECTOR, Lessons, Teacher, describe

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LARGE_ENCODER = "sentence-transformers/all-mpnet-base-v2"
GROUPS_PER_STEP = 2
SENTENCES_PER_GROUP = 200
# A batch takes as many steps as its longest sentence has words.
LONGEST = 40


@torch.no_grad()
def describe_cheaply(vocabulary: list[str]) -> torch.Tensor:
    """What a small encoder makes of each word alone, beside the mean of its pieces' rows in a large one."""
    table = AutoModel.from_pretrained(LARGE_ENCODER).get_input_embeddings().weight
    pieces = AutoTokenizer.from_pretrained(LARGE_ENCODER)(vocabulary, add_special_tokens=False).input_ids
    rows = torch.stack([table[ids or [0]].mean(0) for ids in pieces])
    rows = functional.normalize(rows - rows.mean(0), dim=-1)
    rows = rows @ torch.linalg.eigh(rows.T.cov())[1][:, -256:]
    order = sorted(range(len(vocabulary)), key=lambda word: len(pieces[word]))
    states = describe(Teacher(SMALL_ENCODER).eval(), [vocabulary[word] for word in order])
    return torch.cat([states[np.argsort(order)], to_device(rows.numpy()) / rows.std()], -1)


def train_directly(
    student: Student, vocabulary: list[str], lessons: Lessons, checkpoint: Path, steps: int, seconds: float
) -> None:
    corpus, of_word = lessons.clauses.corpus, to_device(lessons.clauses.of_word)
    spellings = Spellings(vocabulary, corpus, 8000)
    # With so few labels, a hidden layer here would learn the words by heart.
    student.interpret = torch.nn.Sequential(
        torch.nn.Dropout(0.1), torch.nn.Linear(student.descriptions.shape[1], student.own.shape[1])
    ).to(DEVICE)
    with torch.no_grad():
        student.head.bias[RIVAL] = -5

    def read(positions: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """As the student's own `forward`, for sentences of unequal length, and with more dropout."""
        rough = torch.stack(roughen(spellings.keys[positions], spellings.shapes[positions], spellings), -1)
        packed = pack_padded_sequence(rough, lengths, batch_first=True, enforce_sorted=False)
        keys, inverse = packed.data[:, 0].unique(return_inverse=True)
        words = functional.embedding(inverse, student.vectors(keys, spellings.grams[keys]))
        words = functional.dropout(torch.tanh(words + student.shapes[packed.data[:, 1]]), 0.2)
        packed = packed._replace(data=words * (torch.rand(len(words), 1, device=DEVICE) > 0.07))
        for layer in student.layers:
            packed, _ = layer(packed)
        scores = student.head(functional.dropout(packed.data, 0.1))
        return pad_packed_sequence(packed._replace(data=scores), batch_first=True)[0]

    def losses() -> Iterator[torch.Tensor]:
        for batch in lessons.batches(GROUPS_PER_STEP, SENTENCES_PER_GROUP, corpus.lengths <= LONGEST):
            positions, real = corpus.positions(batch)
            scores = read(positions, torch.from_numpy(corpus.lengths[batch]))
            members, numbers = lessons.clauses.members(batch, torch.where(real, of_word[positions], -1))
            found = pool(scores, members)[members.any(-1)]
            outputs = torch.cat(
                [found[:, : VECTOR.start], functional.normalize(found[:, VECTOR], dim=-1)], -1
            )
            yield lessons.loss(outputs, numbers[members.any(-1)], scores[..., RIVAL][real], positions[real])

    optimise(student, losses(), checkpoint, steps, 3e-3, seconds)
