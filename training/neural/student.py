"""The shipped network: word vectors, then stacked bidirectional GRUs, then a label for each word."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from string import ascii_lowercase

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from .clues import IMPLIED
from .compose import JOINS, KIND, POLARITY
from .corpus import DEVICE, Corpus, batches, endless_batches, optimise, padded, to_device
from .pool import Pool
from .settings import Settings
from .words import GRAM_BUCKETS, MOST_GRAMS, grams_of, key_of, shape_of

SIZE = 128
VOCABULARY = 60_000
TYPOS = 8
IMPLIES = slice(JOINS + 1, JOINS + 1 + len(IMPLIED))


def choose_vocabulary(corpus: Corpus, dictionary: list[str]) -> list[str]:
    """The pool's commonest words, and dictionary words that it lacks, for which the teacher vouches."""
    counts = Counter(dict.fromkeys(dictionary, 4))
    for form, count in zip(corpus.forms, np.bincount(corpus.ids).tolist(), strict=True):
        counts[key_of(form)] += count
    return [key for key, count in counts.most_common(VOCABULARY) if count >= 4]


def misspell(word: str, random: Random) -> str:
    place = random.randrange(1, len(word))
    start, letter, rest = word[:place], word[place], word[place + 1 :]
    slips = [
        rest,
        rest,
        letter * 2 + rest,
        rest[:1] + letter + rest[1:],
        random.choice(ascii_lowercase) + rest,
    ]
    slips += [random.choice("aeiou") + rest if letter in "aeiou" else letter + rest + word[-1]]
    return key_of(start + random.choice(slips))


class Spellings:
    """Numbers the vocabulary, then a corpus's other keys, then misspellings of the commoner words."""

    def __init__(self, vocabulary: list[str], corpus: Corpus, misspelled: int) -> None:
        index = {key: number for number, key in enumerate(vocabulary)}
        keys = np.array([index.setdefault(key_of(form), len(index)) for form in corpus.forms])
        self.keys = to_device(keys[corpus.ids])
        self.shapes = to_device(np.array([shape_of(form) for form in corpus.forms])[corpus.ids])
        random = Random(0)
        typos = np.repeat(np.arange(len(index))[:, None], TYPOS, 1)
        for number, word in enumerate(vocabulary[:misspelled]):
            for nth in range(TYPOS if len(word) > 3 and word.replace("'", "").isalpha() else 0):
                typo = index.setdefault(misspell(word, random), len(index))
                # A slip that makes another common word would change the meaning.
                typos[number, nth] = typo if typo >= misspelled else number
        self.typos = to_device(typos)
        self.grams = padded([grams_of(key) for key in index], MOST_GRAMS, GRAM_BUCKETS)
        self.cased = to_device(np.array([key.upper() != key for key in index]))


class Student(nn.Module):
    descriptions: torch.Tensor

    def __init__(
        self, descriptions: torch.Tensor, widths: list[int], size: int = SIZE, outputs: int = IMPLIES.stop
    ) -> None:
        super().__init__()
        self.register_buffer("descriptions", descriptions)
        # Shared by all words, so that what common ones teach carries over to those hardly seen.
        self.interpret: nn.Module = nn.Sequential(
            nn.Linear(descriptions.shape[1], 768), nn.GELU(), nn.Linear(768, size)
        )
        self.own = nn.Parameter(torch.zeros(len(descriptions), size))
        self.grams = nn.Parameter(torch.randn(GRAM_BUCKETS + 1, size) * 0.02)
        self.shapes = nn.Parameter(torch.zeros(3, size))
        sizes = pairwise([size // 2, *widths])
        self.layers = nn.ModuleList(nn.GRU(2 * below, width, bidirectional=True) for below, width in sizes)
        self.head = nn.Linear(2 * widths[-1], outputs)
        self.to(DEVICE)

    def vectors(self, keys: torch.Tensor, grams: torch.Tensor) -> torch.Tensor:
        known = keys < len(self.own)
        if self.training:
            # Rare words sometimes pose as unknown, which teaches the character runs to stand alone.
            known &= (keys < 3000) | (torch.rand(len(keys), device=DEVICE) > 0.08)
        rows = keys.clamp(max=len(self.own) - 1)
        word = self.interpret(self.descriptions[rows]) + 0.3 * functional.embedding(rows, self.own)
        return self.spelling(grams) + word * known[:, None]

    def spelling(self, grams: torch.Tensor) -> torch.Tensor:
        return functional.embedding_bag(grams, self.grams, mode="mean", padding_idx=GRAM_BUCKETS)

    def forward(self, keys: torch.Tensor, shapes: torch.Tensor, spellings: Spellings) -> torch.Tensor:
        distinct, inverse = keys.unique(return_inverse=True)
        words = functional.embedding(inverse, self.vectors(distinct, spellings.grams[distinct]))
        states = torch.tanh(words + functional.one_hot(shapes, 3).float() @ self.shapes).transpose(0, 1)
        states = functional.dropout(states, 0.08, self.training)
        for layer in self.layers:
            states, _ = layer(states)
        return self.head(states).transpose(0, 1)


def roughen(
    keys: torch.Tensor, shapes: torch.Tensor, spellings: Spellings
) -> tuple[torch.Tensor, torch.Tensor]:
    """Misspells some words, and puts some sentences in lower case, title case or capitals."""
    style, care = torch.rand(2, len(keys), 1, device=DEVICE)
    typos = spellings.typos[keys, torch.randint_like(keys, TYPOS)]
    keys = torch.where(torch.rand(keys.shape, device=DEVICE) < 0.12 * (care < 0.2), typos, keys)
    forced = ((style < 0.04).long() + (style < 0.025).long()) * spellings.cased[keys]
    return keys, torch.where(style < 0.12, forced, shapes)


def distillation_loss(logits: torch.Tensor, labels: torch.Tensor, implied: torch.Tensor) -> torch.Tensor:
    inside = 1 - labels[..., 0]
    kind = -(labels[..., KIND] * logits[..., KIND].log_softmax(-1)).sum(-1)
    polarity = -(labels[..., POLARITY] * logits[..., POLARITY].log_softmax(-1)).sum(-1)
    joins = functional.binary_cross_entropy_with_logits(
        logits[..., JOINS], labels[..., JOINS], reduction="none"
    )
    implies = -logits[..., IMPLIES].log_softmax(-1).gather(-1, implied[..., None])[..., 0]
    per_word = kind + (inside + labels[..., 1] * 0.5 + 0.02) * polarity + labels[..., 3] * implies
    return per_word.sum() + (joins[:, 1:] * inside[:, 1:] * inside[:, :-1]).sum()


def train_student(
    settings: Settings, pool: Pool, labels: torch.Tensor, vocabulary: list[str], descriptions: torch.Tensor
) -> Student:
    student = Student(descriptions, settings.widths)
    corpus = pool.corpus
    spellings = Spellings(vocabulary, corpus, settings.scaled(12_000))
    labels, implied = labels.to(DEVICE), to_device(pool.clues[:, 0].astype(np.int64))
    sentences = np.repeat(np.arange(len(pool.repeats)), pool.repeats)
    tokens = settings.scaled(32_000)

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(sentences, corpus.lengths, tokens, exact=True):
            positions, _ = corpus.positions(batch)
            logits = student(
                *roughen(spellings.keys[positions], spellings.shapes[positions], spellings), spellings
            )
            yield distillation_loss(logits, labels[positions].float(), implied[positions]) / tokens

    checkpoint = settings.work / f"student-{'-'.join(map(str, settings.widths))}.resume"
    optimise(student, losses(), checkpoint, settings.scaled(6700), 4e-3, settings.seconds)
    return student


@torch.no_grad()
def predict(student: Student, vocabulary: list[str], corpus: Corpus) -> torch.Tensor:
    """The student's answer for every word, in the columns of the teacher's labels, then what it implies."""
    spellings = Spellings(vocabulary, corpus, 0)
    labels = torch.zeros(len(corpus.ids), JOINS + 2, device=DEVICE)
    for batch in batches(np.arange(len(corpus.lengths)), corpus.lengths, 8000, exact=True):
        positions, _ = corpus.positions(batch)
        logits = student(spellings.keys[positions], spellings.shapes[positions], spellings)
        parts = [
            logits[..., KIND].softmax(-1),
            logits[..., POLARITY].softmax(-1),
            logits[..., [JOINS]].sigmoid(),
        ]
        labels[positions] = torch.cat([*parts, logits[..., IMPLIES].argmax(-1, keepdim=True)], -1)
    return labels.cpu()
