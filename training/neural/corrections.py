"""Has the teacher look again at the sentences on which the student is most likely to be wrong."""

from dataclasses import dataclass
from random import Random

import numpy as np

from .compose import JOINS, KIND, OPINION, POLARITY, label_pool
from .development import ASPECT
from .labelled import SEMEVAL, UNLABELLED, read_examples
from .lessons import Lessons, Original, confident_example, confident_originals, own_answers, sentences_of
from .negation import AFFIRMED, VAGUE_NEGATORS
from .pool import Pool, Sentence, pool_of
from .reversal import SEEN, Reverser
from .settings import Settings
from .student import Student
from .teacher import Teacher

TWISTS = {*AFFIRMED, *VAGUE_NEGATORS, "but", "though", "although", "however", "than", "if", "too", "except"}
# The teacher's share of a label. Two models that err apart are better than either.
TRUST = np.zeros(OPINION, np.float32)
TRUST[KIND], TRUST[POLARITY], TRUST[JOINS] = 0.4, 0.6, 0.3


@dataclass
class Corrections:
    lessons: Lessons
    # These know where the teacher saw an opinion, so words outside the lexicon can be reversed too.
    originals: list[Original]


def doubt(words: list[str], labels: np.ndarray) -> float:
    """How torn the student is on polarities and on mentions, for each word that the teacher must read."""
    torn = (labels[:, ASPECT] * labels[:, POLARITY][:, :2].min(1)).sum()
    twisted = any(word.lower() in TWISTS or word.endswith("n't") for word in words)
    unsure = np.minimum(labels[:, 0], 1 - labels[:, 0]).max()
    return float((torn * (1 + twisted) + 0.5 * unsure) / (len(words) + 12))


def hard_sentences(known: Lessons, reverser: Reverser) -> list[Sentence]:
    """Those in most doubt, and some that are clear, both as they stand and reversed."""
    doubts = [doubt(words, labels) for (_, words), labels in zip(known.sentences, known.labels, strict=True)]
    doubtful = [known.sentences[index] for index in np.argsort(doubts)[-len(doubts) // 5 :]]
    clear = [example for example, _ in confident_originals(known)][: len(doubtful)]
    turned = [*filter(None, map(reverser.reverse, clear[::2]))]
    return doubtful + [("", example.words) for example in clear[1::2] + turned]


def correct(
    settings: Settings, teacher: Teacher, student: Student, vocabulary: list[str], pool: Pool
) -> Corrections:
    random = Random(settings.seed + 1)
    known = own_answers(student, vocabulary, pool.sample(settings.scaled(2_400_000), 32, random))
    semeval = [example for name in SEMEVAL for example in read_examples(settings.data, name, "train")]
    sentences = sentences_of(semeval) + hard_sentences(known, Reverser(settings, random))

    lessons, hard = own_answers(student, vocabulary, sentences), pool_of(sentences, [])
    print(f"corrections: {len(sentences)} sentences, {len(hard.corpus.ids)} words")
    verdicts = np.split(label_pool(teacher, hard).float().numpy(), hard.corpus.starts[1:])
    originals = []
    for index, ((_, words), labels, verdict) in enumerate(
        zip(sentences, lessons.labels, verdicts, strict=True)
    ):
        labels[:, :OPINION] += TRUST * (verdict[:, :OPINION] - labels[:, :OPINION])
        is_gold = index < len(semeval)
        if example := semeval[index] if is_gold else confident_example(words, labels):
            seen = np.where(verdict[:, OPINION] > 0.4, verdict[:, POLARITY].argmax(1), UNLABELLED)
            example.labels[SEEN] = seen.tolist()
            originals += [(example, labels)] * (4 if is_gold else 1)
    return Corrections(Lessons(sentences[len(semeval) :], lessons.labels[len(semeval) :]), originals)
