"""A second training of the student, on what the first leaves weakest: reversed opinions and rare turns.

The student's own answers for ordinary sentences are mixed in, so that it keeps what it has learned.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
import torch

from .corpus import Corpus, endless_batches, optimise, to_device
from .corrections import Corrections
from .grammar import draw_examples
from .labelled import SEMEVAL, read_examples, training_sets
from .lessons import (
    Lessons,
    confident_originals,
    favour_neutral,
    own_answers,
    sentences_of,
    teach_reversal,
    teach_targets,
    teach_template,
)
from .reversal import Reverser
from .reviews import ordinary_sentences
from .settings import Settings
from .student import Spellings, Student, distillation_loss, roughen

TOKENS = 2000
# Factors on the odds of neutral. A polished student leans that way already, and needs only enough to
# offset the templates and reversals, in which nearly every term has an opinion.
LEAN, LEAN_AGAIN = 4, 1.6


def gather_lessons(
    settings: Settings, student: Student, vocabulary: list[str], corrections: Corrections
) -> Lessons:
    random = Random(settings.seed)
    answers = partial(own_answers, student, vocabulary)
    real = ordinary_sentences(settings.data, settings.scaled(1_500_000), random)
    ordinary = favour_neutral(
        answers([("", words) for words in real]), LEAN_AGAIN if settings.start else LEAN
    )

    examples = [
        e for name in training_sets(settings.data) for e in read_examples(settings.data, name, "train")
    ]
    examples += [example for example in examples if example.source in SEMEVAL] * 4
    labelled = favour_neutral(answers(sentences_of(examples)), LEAN)
    for labels, example in zip(labelled.labels, examples, strict=True):
        teach_targets(labels, example)

    drawn = draw_examples(settings.scaled(900_000), random)
    templates = answers(sentences_of(drawn))
    for labels, example in zip(templates.labels, drawn, strict=True):
        teach_template(labels, example)

    reverser = Reverser(settings, random)
    originals = [*zip(examples, labelled.labels, strict=True)] * 2 + corrections.originals * 2
    originals += [pair for pair in originals if "laptop" in pair[0].source] + confident_originals(ordinary)
    pairs = [(turned, labels) for example, labels in originals if (turned := reverser.reverse(example))]
    reversals = answers(sentences_of([turned for turned, _ in pairs]))
    for labels, (turned, original) in zip(reversals.labels, pairs, strict=True):
        teach_reversal(labels, turned, original)
    return ordinary + labelled + templates + reversals + favour_neutral(corrections.lessons, LEAN) * 2


def polish(settings: Settings, student: Student, vocabulary: list[str], corrections: Corrections) -> None:
    lessons = gather_lessons(settings, student, vocabulary, corrections)
    corpus = Corpus([words for _, words in lessons.sentences])
    labels, spellings = to_device(np.concatenate(lessons.labels)), Spellings(vocabulary, corpus, 12_000)
    print(f"polish: {len(corpus.lengths)} sentences, {len(corpus.ids)} words")

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(np.arange(len(corpus.lengths)), corpus.lengths, TOKENS, exact=True):
            positions, _ = corpus.positions(batch)
            logits = student(
                *roughen(spellings.keys[positions], spellings.shapes[positions], spellings), spellings
            )
            yield distillation_loss(logits, labels[positions], labels[positions][..., -1].long()) / TOKENS

    steps = settings.scaled(125_000)
    optimise(student, losses(), settings.work / "polish.resume", steps, 1.3e-3, settings.seconds)
