"""Sentences with a soft label for every word: the student's own answers, overruled where we know better."""

from dataclasses import dataclass

import numpy as np

from .clues import MODES
from .compose import JOINS, KIND, POLARITY
from .development import ASPECT, GENERAL, IMPLICIT, NEUTRAL, decode
from .labelled import SEMEVAL, SENSE, UNLABELLED, Example
from .pool import TERMS_ONLY, Sentence, pool_of
from .reversal import ORIGIN
from .student import Student, predict

CERTAIN_KINDS, CERTAIN_POLARITIES = np.eye(4) * 0.96 + 0.01, np.eye(3) * 0.94 + 0.02
# A sentence whose opinions can be reversed, and its soft labels.
Original = tuple[Example, np.ndarray]


@dataclass
class Lessons:
    sentences: list[Sentence]
    # For each sentence, a row a word: the columns of the teacher's labels, then the aspect that it implies.
    labels: list[np.ndarray]

    def __add__(self, other: "Lessons") -> "Lessons":
        return Lessons(self.sentences + other.sentences, self.labels + other.labels)

    def __mul__(self, times: int) -> "Lessons":
        return Lessons(self.sentences * times, self.labels * times)


def own_answers(student: Student, vocabulary: list[str], sentences: list[Sentence]) -> Lessons:
    """What the student says, brought into line with data/clues.txt."""
    pool = pool_of(sentences, [])
    labels = predict(student, vocabulary, pool.corpus).numpy()
    implied, modes = pool.clues.T
    labels[:, -1] = implied
    no_clue = modes == 0
    labels[no_clue, 0] += labels[no_clue, IMPLICIT]
    labels[no_clue, IMPLICIT] = 0
    sure = (modes == MODES.index("sure")) & ~np.repeat(pool.terms_only, pool.corpus.lengths)
    labels[sure, KIND], labels[sure, JOINS] = CERTAIN_KINDS[IMPLICIT], 1
    return Lessons(sentences, np.split(labels, pool.corpus.starts[1:]))


def confident_example(words: list[str], labels: np.ndarray) -> Example | None:
    """The sentence as SemEval might have labelled it, if the labels leave no doubt of any aspect."""
    aspects = [found for found in decode(labels) if found.kind == ASPECT]
    if not aspects or any(found.chance < 0.7 or found.polarity == NEUTRAL for found in aspects):
        return None
    example = Example(SEMEVAL[0], words)
    example.clear("term")
    for found in aspects:
        example.mark_span("term", range(found.span.start, found.span.stop))
        example.mark("term_polarity", range(found.span.start, found.span.stop), found.polarity)
    return example


def confident_originals(lessons: Lessons) -> list[Original]:
    pairs = zip(lessons.sentences, lessons.labels, strict=True)
    return [
        (example, labels) for (_, words), labels in pairs if (example := confident_example(words, labels))
    ]


def favour_neutral(lessons: Lessons, odds: float) -> Lessons:
    """SemEval's convention reads an opinion into many plain facts, and that of the other sets does not."""
    for (source, _), labels in zip(lessons.sentences, lessons.labels, strict=True):
        if source not in TERMS_ONLY:
            polarities = labels[:, POLARITY]
            polarities[:, NEUTRAL] *= odds ** (1 - labels[:, GENERAL] - labels[:, IMPLICIT])
            polarities /= polarities.sum(1, keepdims=True)
    return lessons


def teach_targets(labels: np.ndarray, example: Example) -> None:
    """A labelled target that the student overlooks becomes a mention, at its last word."""
    teach_polarities(labels, example)
    if example.source in SEMEVAL:
        # These sets label every term, so what they leave out is probably none.
        outside = np.flatnonzero(np.array(example.labels["term"]) == 0)
        labels[outside, ASPECT] /= 2
        labels[outside, 0] += labels[outside, ASPECT]
    wholes = example.labels.get("whole")
    for span in example.term_spans() if wholes and example.source not in TERMS_ONLY else []:
        last = span.stop - 1
        if wholes and labels[span, 0].min() > 0.3 and span.stop - span.start <= 3:
            kinds = labels[last, KIND] * [0, wholes[last] != 1, wholes[last] != 0, 0] + [0, 1e-6, 1e-6, 0]
            labels[last, KIND] = 0.3 * labels[last, KIND] + 0.7 * kinds / kinds.sum()


def teach_polarities(labels: np.ndarray, example: Example) -> None:
    for head in ("polarity", "term_polarity"):
        polarities = np.array(example.labels.get(head, []), int)
        known = np.flatnonzero(polarities >= 0)
        labels[known, POLARITY] = CERTAIN_POLARITIES[polarities[known]]


def teach_template(labels: np.ndarray, example: Example) -> None:
    unknown = [UNLABELLED] * len(labels)
    terms, wholes, senses = (np.array(example.labels.get(head, unknown)) for head in ("term", "whole", SENSE))
    # The student misreads these sentences, so its polarity for a term that is not marked is not taught.
    labels[labels[:, ASPECT] > 0.3, POLARITY] = 0
    teach_polarities(labels, example)
    labels[senses == 0, KIND] = CERTAIN_KINDS[0]
    labels[senses == 1, KIND] = CERTAIN_KINDS[IMPLICIT]
    beside = np.flatnonzero((np.convolve(terms > 0, [1, 0, 1])[1:-1] > 0) & (terms == 0))
    labels[beside, 0] += labels[beside, ASPECT]
    labels[beside, ASPECT] = 0
    # A clue such as "battery lasts" stays a clue.
    inside = np.flatnonzero((terms > 0) & (labels[:, IMPLICIT] < 0.5))
    labels[inside, KIND], labels[inside, JOINS] = CERTAIN_KINDS[ASPECT], terms[inside] == 2
    labels[wholes == 1, KIND] = CERTAIN_KINDS[GENERAL]


def teach_reversal(labels: np.ndarray, example: Example, original: np.ndarray) -> None:
    """The terms are those of the original sentence. Only labelled and neutral polarities are taught."""
    origins = np.array(example.labels[ORIGIN])
    kept = np.flatnonzero(
        (origins >= 0) & (labels[:, IMPLICIT] < 0.3) & (original[origins.clip(0), IMPLICIT] < 0.3)
    )
    labels[kept, KIND], labels[kept, JOINS] = original[origins[kept], KIND], original[origins[kept], JOINS]
    stays_neutral = (origins >= 0) & (original[origins.clip(0), POLARITY][:, NEUTRAL] > 0.6)
    labels[:, POLARITY] = original[origins.clip(0), POLARITY] * stays_neutral[:, None]
    teach_polarities(labels, example)


def sentences_of(examples: list[Example]) -> list[Sentence]:
    return [(example.source, example.words) for example in examples]
