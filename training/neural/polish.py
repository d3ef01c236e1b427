"""A last, short training of the student's layers on gold labels for reversed opinions and templates.

The student's own answers for ordinary sentences are mixed in, so that it keeps what it has learned.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
import torch

from .compose import JOINS, KIND, POLARITY
from .corpus import DEVICE, Corpus, endless_batches, optimise
from .development import ASPECT, GENERAL, NEUTRAL, decode
from .grammar import draw_examples
from .labelled import SEMEVAL, Example, read_examples, training_sets
from .pool import Pool
from .reversal import Reverser
from .settings import Settings
from .student import Spellings, Student, distillation_loss, predict, roughen


def self_labelled(student: Student, vocabulary: list[str], sentences: list[list[str]]) -> Iterator[Example]:
    """The sentences in whose every aspect the student is confident."""
    corpus = Corpus(sentences)
    labels = np.split(predict(student, vocabulary, corpus).numpy(), corpus.starts[1:])
    for words, rows in zip(sentences, labels, strict=True):
        aspects = [found for found in decode(rows) if found.kind == ASPECT]
        if aspects and all(found.chance > 0.8 and found.polarity != NEUTRAL for found in aspects):
            example = Example(SEMEVAL[0], words)
            example.clear("term")
            for found in aspects:
                example.mark_span("term", range(found.span.start, found.span.stop))
                example.mark("term_polarity", range(found.span.start, found.span.stop), found.polarity)
            yield example


def overrule(labels: torch.Tensor, example: Example) -> None:
    """Writes an example's gold labels over the student's answers for it."""
    for head in ("polarity", "term_polarity"):
        for position, polarity in enumerate(example.labels.get(head, [])):
            if polarity >= 0:
                labels[position, POLARITY] = torch.eye(3)[polarity] * 0.94 + 0.02
    for position, label in enumerate(example.labels.get("term", [])):
        if label > 0:
            labels[position, KIND] = torch.eye(4)[ASPECT] * 0.96 + 0.01
            labels[position, JOINS] = label == 2
    for position, whole in enumerate(example.labels.get("whole", [])):
        if whole == 1:
            labels[position, KIND] = torch.eye(4)[GENERAL] * 0.96 + 0.01


def polish(settings: Settings, student: Student, vocabulary: list[str], pool: Pool) -> None:
    random = Random(settings.seed)
    forms, ids = pool.corpus.forms, pool.corpus.ids
    short = np.flatnonzero(pool.corpus.lengths < 30).tolist()
    spans = [
        (pool.corpus.starts[i], pool.corpus.lengths[i])
        for i in random.choices(short, k=settings.scaled(70_000))
    ]
    ordinary = [[forms[form] for form in ids[start : start + length]] for start, length in spans]
    labelled = [
        e for name in training_sets(settings.data) for e in read_examples(settings.data, name, "train")
    ]
    semeval = [example for example in labelled if example.source in SEMEVAL]
    originals = [*labelled, *semeval * 4, *self_labelled(student, vocabulary, ordinary)]
    gold = [*filter(None, map(Reverser(settings, random).labelled, originals))]
    gold += draw_examples(settings.scaled(12_000), random)

    corpus = Corpus([*(example.words for example in gold + semeval), *ordinary])
    labels = predict(student, vocabulary, corpus)
    for example, start in zip(gold, corpus.starts, strict=False):
        overrule(labels[start:], example)
    labels, spellings = labels.to(DEVICE), Spellings(vocabulary, corpus, settings.scaled(3000))
    student.requires_grad_(False)
    student.layers.requires_grad_(True)
    student.head.requires_grad_(True)

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(np.arange(len(corpus.lengths)), corpus.lengths, 1500, exact=True):
            positions, _ = corpus.positions(batch)
            logits = student(
                *roughen(spellings.keys[positions], spellings.shapes[positions], spellings), spellings
            )
            yield distillation_loss(logits, labels[positions], labels[positions][..., -1].long()) / 1500

    optimise(
        student, losses(), settings.work / "polish.resume", settings.scaled(1750), 7e-4, settings.seconds
    )
