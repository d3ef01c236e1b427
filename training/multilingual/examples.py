"""What gather.ts wrote, as flat arrays with an entry for each word or each sentence."""

import json
from bisect import bisect_right
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import regex

from ..neural.clues import IMPLIED
from ..neural.files import Record
from ..neural.labelled import POLARITIES, UNLABELLED
from ..neural.words import LONGEST_PASSAGE
from ..themes.passages import Clauses, Passage
from .words import HANGUL, START, Vocabulary, fold

KINDS = ("aspect", "general", "implicit")
MOST_NAMES = 3000
# The name of what a general opinion is about, unless its words name an aspect.
WHOLE = "product"

# A word is outside any mention, or has one of nine pairs of kind and polarity. Most sets leave several of
# those ten open, so a word's label is a rule that says which it may be. The first ten allow one each.
TARGET, NOT_TARGET, ANYTHING = 10, 13, 14
ALLOWED = np.vstack(
    [
        np.eye(10),
        # These sets mark the product itself as a target too, which grouping makes a general mention.
        np.eye(3, 10, 1),
        [1, 0, 0, *[0.1] * 7],
        np.ones(10),
    ]
)
# What a sentence is known to hold somewhere: each of the nine pairs, any praise, and any complaint.
HELD = 11
SPACED_WORD = regex.compile(f"{START}[^{HANGUL}]")
# A small word is at least this share of its language's words, and ends a target at most this often.
LEAST_SHARE, MOST_ENDS = 0.002, 0.01


def read_examples(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def common_names(examples: list[Record]) -> list[str]:
    """The English aspects that a term can be given. The first stands for all the rarer ones."""
    counts: Counter[str] = Counter()
    for example in examples:
        if example["language"] == "en":
            counts.update(name for *_, kind, _, name in example["tags"] if kind == "aspect")
            counts.update([name for *_, name in example.get("targets", [])] * 6)
    counts.pop(WHOLE, None)
    return ["", WHOLE, *(name for name, _ in counts.most_common(MOST_NAMES) if name)]


def state_of(kind: str, polarity: str) -> int:
    return 1 + 3 * KINDS.index(kind) + POLARITIES.index(polarity)


def label_words(vocabulary: Vocabulary, names: dict[str, int], example: Record) -> tuple[Passage, np.ndarray]:
    """For each word: its rule, whether it joins the word before, its name, and what it implies."""
    text, side = example["text"], example.get("side")
    offsets = np.cumsum([0, *(1 + (ord(character) > 0xFFFF) for character in text)]).tolist()
    words = [(f"<{side}>", -1, -1)] if side else []
    words += [(fold(form), offsets[start], offsets[end]) for form, start, end in vocabulary.split(text)]
    words = words[:LONGEST_PASSAGE] if len(words) > bool(side) else [(".", 0, 0)]
    is_tagged = example["source"] == "english"
    rule = 0 if is_tagged else NOT_TARGET if "targets" in example else ANYTHING
    labels = np.full((len(words), 4), [rule, UNLABELLED, UNLABELLED, UNLABELLED], np.int16)
    for first, last, kind, polarity, name in example["tags"] if is_tagged else example.get("targets", []):
        inside = [nth for nth, (_, start, end) in enumerate(words) if start < last and first < end]
        labels[inside, 0] = state_of(kind, polarity) if is_tagged else TARGET + POLARITIES.index(polarity)
        labels[inside, 1] = 1
        labels[inside[:1], 1] = 0
        if kind == "implicit":
            labels[inside, 3] = IMPLIED.index(name)
        elif name:
            labels[inside, 2] = names.get(name, names[WHOLE] if kind == "general" else 0)
    clauses = [bisect_right(example["clauses"], start) - 1 for _, start, _ in words]
    return Passage([key for key, _, _ in words], clauses), labels


class Examples:
    def __init__(self, records: list[Record], vocabulary: Vocabulary) -> None:
        self.names = common_names(records)
        label = partial(label_words, vocabulary, {name: number for number, name in enumerate(self.names)})
        with Pool() as workers:
            passages, labels = zip(*workers.map(label, records), strict=True)
        self.clauses = Clauses(passages)
        self.corpus = self.clauses.corpus
        self.rules, self.joins, self.named, self.implied = np.concatenate(labels).T.astype(int)
        self.sources = np.array([record["source"] for record in records])
        self.languages = np.array([record["language"] for record in records])
        # An English sentence is its own twin.
        self.twins = np.array(
            [record.get("twin", nth if "tags" in record else -1) for nth, record in enumerate(records)]
        )
        self.held = np.full((len(records), HELD), -1, np.float32)
        # The polarity that a sentence's stars vouch for, or -1.
        self.rated = np.full(len(records), -1)
        for nth, record in enumerate(records):
            if record["source"] in ("translated", "written"):
                self.follow_twin(nth, records[self.twins[nth]])
            elif "rated" in record:
                self.rated[nth] = POLARITIES.index(record["rated"])
                if record["isAlone"]:
                    self.held[nth, 9:] = [0.9, 0.1] if record["rated"] == "positive" else [0.1, 0.9]
        self.trim_targets()

    def trim_targets(self) -> None:
        """Translated targets often open with a word such as an article, which would pass for a term."""
        corpus, goes_on = self.corpus, np.roll(self.joins, -1) == 1
        is_spaced = np.array([SPACED_WORD.match(form) is not None for form in corpus.forms])
        # Vietnamese spaces its syllables, so a common one may be half of a word.
        for language in np.setdiff1d(self.languages, ["vi"]):
            is_own = np.repeat((self.languages == language) & (self.sources == "translated"), corpus.lengths)
            counts, ends = (
                np.bincount(corpus.ids[words], minlength=len(is_spaced))
                for words in (is_own, is_own & (self.joins >= 0) & ~goes_on)
            )
            is_small = is_spaced & (counts > LEAST_SHARE * is_own.sum()) & (ends < MOST_ENDS * counts)
            opens = is_own & is_small[corpus.ids] & (self.joins == 0) & goes_on
            self.rules[opens], self.joins[opens], self.named[opens] = NOT_TARGET, UNLABELLED, UNLABELLED
            self.joins[np.roll(opens, 1)] = 0

    def follow_twin(self, nth: int, twin: Record) -> None:
        """The sets mark no clue, general opinion or neutral term, so those come from the English tagger."""
        tags = [
            tag for tag in twin["tags"] if not any(t[0] < tag[1] and tag[0] < t[1] for t in twin["targets"])
        ]
        states = {state_of(kind, polarity) for _, _, kind, polarity, _ in tags}
        self.held[nth, 2:9] = [state in states for state in range(3, 10)]
        implied = {name for _, _, kind, _, name in tags if kind == "implicit"}
        if len(implied) == 1:
            start = self.corpus.starts[nth]
            self.implied[start : start + self.corpus.lengths[nth]] = IMPLIED.index(implied.pop())

    def repeated(self, repeats: dict[str, int]) -> np.ndarray:
        """The sentences' numbers, each as often as its source is to be read. Real ones need stars."""
        is_taught, random = self.sources != "real", np.random.default_rng(0)
        # Were most of a language's reviews on one side, the language itself would stand for that side.
        for language in np.unique(self.languages):
            sides = [np.flatnonzero((self.languages == language) & (self.rated == side)) for side in (0, 1)]
            for sentences in sides:
                is_taught[random.permutation(sentences)[: 3 * min(map(len, sides))]] = True
        counts = np.array([repeats.get(source, 0) for source in self.sources]) * is_taught
        return np.repeat(np.arange(len(counts)), counts)
