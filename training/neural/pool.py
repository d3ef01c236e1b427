"""The sentences that the teacher labels for the student: real, machine-written and altered."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from .clues import find_clues
from .corpus import Corpus
from .files import read_lexicon
from .grammar import draw_examples
from .labelled import SEMEVAL, Example, read_examples, training_sets
from .reviews import fingerprint, held_out, read_texts
from .settings import Settings
from .words import LONGEST_PASSAGE, SIDES, split_sentences

# In these, only what SemEval-2014 would label is an aspect.
TERMS_ONLY = {*SEMEVAL, "memd-laptop", "memd-restaurant", "semeval16-restaurant", "mams"}
LINKS = ([",", "but"], [",", "and"], ["but"], ["and"], [","], [";"], [",", "however"], ["-"])
COPULAS = {"is", "was", "are", "were"}
Sentence = tuple[str, list[str]]


@dataclass
class Pool:
    corpus: Corpus
    clues: np.ndarray
    terms_only: np.ndarray
    repeats: np.ndarray

    def sample(self, count: int, longest: int, random: Random) -> list[Sentence]:
        """Different sentences of the text that nobody has labelled."""
        corpus = self.corpus
        eligible = np.flatnonzero((corpus.lengths <= longest) & (self.repeats == 1)).tolist()
        return [
            (
                SEMEVAL[0] if self.terms_only[index] else "",
                [corpus.forms[form] for form in corpus.ids[corpus.starts[index] :][: corpus.lengths[index]]],
            )
            for index in random.sample(eligible, min(count, len(eligible)))
        ]


def pool_of(sentences: list[Sentence], repeats: list[int]) -> Pool:
    corpus = Corpus([words for _, words in sentences])
    terms_only = np.array([source in TERMS_ONLY for source, _ in sentences])
    return Pool(corpus, find_clues(corpus), terms_only, np.array(repeats))


def gather_pool(settings: Settings, written: list[tuple[str, str]]) -> Pool:
    random = Random(settings.seed)
    data = settings.data
    examples = [example for name in training_sets(data) for example in read_examples(data, name, "train")]
    barred = held_out(data)
    seen: set[str] = set()
    sentences: list[Sentence] = []
    repeats: list[int] = []

    def add(source: str, words: list[str], times: int = 1) -> None:
        text = " ".join(words)
        if len(words) <= LONGEST_PASSAGE and text not in seen:
            seen.add(text)
            if fingerprint(text[len(words[0]) :] if words[0] in SIDES else text) not in barred:
                sentences.append((source, words))
                repeats.append(times)

    for example in examples:
        add(example.source, example.words, 8 if example.source in SEMEVAL else 3)
    for source, side, text in read_texts(data):
        for words in split_sentences(text):
            add(source, [side, *words] if side else words)
            if side and random.random() < 0.3:
                add(source, words)
    for source, text in written:
        for words in split_sentences(text):
            add(source, words)
    for example in draw_examples(settings.scaled(220_000), random):
        add(example.source, example.words)
    for source, words in altered(examples, settings, random):
        add(source, words)
    print("pool:", dict(Counter(source for source, _ in sentences)))
    return pool_of(sentences, repeats)


def altered(examples: list[Example], settings: Settings, random: Random) -> Iterator[Sentence]:
    """Labelled sentences with another term, another opinion, a negation or a second clause."""
    lexicon = {*read_lexicon(settings.data, "positive"), *read_lexicon(settings.data, "negative")}
    examples = [example for example in examples if example.term_spans() and len(example.words) < 40]
    by_source, after = defaultdict(list), defaultdict(set)
    terms: dict[str, list[list[str]]] = defaultdict(list)
    for example in examples:
        by_source[example.source].append(example)
        terms[example.source] += [example.words[span] for span in example.term_spans()]
        for before, word in zip(["", *example.words], example.words, strict=False):
            if word.lower() in lexicon:
                after[before.lower()].add(word.lower())
    # Opinion words seen after the same word mostly share a part of speech.
    stand_ins = {before: sorted(words) for before, words in after.items()}
    sources = list(terms)
    weights = [5 if example.source in SEMEVAL else 1 for example in examples]
    for example in random.choices(examples, weights, k=settings.scaled(300_000)):
        words = list(example.words)
        if random.random() < 0.6:
            source = example.source if random.random() < 0.7 else random.choice(sources)
            words[random.choice(example.term_spans())] = random.choice(terms[source])
        for index, word in enumerate(words):
            if word.lower() in lexicon and random.random() < 0.5:
                words[index] = random.choice(stand_ins.get(words[index - 1].lower() if index else "", [word]))
        places = [i + 1 for i, word in enumerate(words) if word in COPULAS]
        places += [i for i, word in enumerate(words) if word.lower() in lexicon]
        if places and random.random() < 0.3:
            words.insert(random.choice(places), "not")
        if random.random() < 0.25:
            first, *rest = random.choice(by_source[example.source]).words
            words = [*words[: -1 if words[-1] in ".!" else None], *random.choice(LINKS), first.lower(), *rest]
        yield example.source, words
