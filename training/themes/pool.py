"""The sentences that the teacher reads for the student: real ones, written ones, and altered ones."""

from collections import Counter
from random import Random

from ..neural.files import Record
from .examples import Group, is_usable
from .passages import HELD_OUT, Passage, cut

# Hotels and cars would otherwise drown the rest.
MOST_OF_SOURCE = {True: 130_000, False: 60_000}
# The commonest words carry a sentence's grammar, and are never replaced.
GRAMMAR_WORDS = 150


def choose_reviews(reviews: list[Record]) -> list[Record]:
    taken: Counter[tuple[str, bool]] = Counter()
    chosen = []
    for review in sorted(reviews, key=lambda review: review["id"]):
        share = review["source"], review["unhappy"]
        english = not review["source"].startswith("foreign")
        if english and review["product"] not in HELD_OUT and taken[share] < MOST_OF_SOURCE[review["unhappy"]]:
            taken[share] += len(review["sentences"])
            chosen.append(review)
    return chosen


def gather(reviews: list[Record], groups: list[Group], dictionary: list[str], scale: float) -> list[Passage]:
    """Altered sentences show the student words in uses that the reviews at hand lack."""
    random = Random(0)
    chosen = [review for review in choose_reviews(reviews) if random.random() < scale]
    real = [cut(*sentence[2:]) for review in chosen for sentence in review["sentences"]]
    real = [passage for passage in real if is_usable(passage)]
    taught = [each.passage for group in groups if not group.held_out for each in group.examples]
    taught = [passage for passage in taught if random.random() < scale]
    counts = Counter(word.lower() for passage in taught for word in passage.words)
    grammar = {word for word, _ in counts.most_common(GRAMMAR_WORDS)}
    # A word that follows the same word elsewhere usually fits the place.
    followers: dict[str, list[str]] = {}
    for passage in taught:
        for before, word in zip(["", *passage.words], passage.words, strict=False):
            if word.isalpha() and word.lower() not in grammar:
                followers.setdefault(before.lower(), []).append(word)

    def alter(passage: Passage) -> Passage:
        words = list(passage.words)
        places = [at for at, word in enumerate(words) if word.isalpha() and word.lower() not in grammar]
        for at in random.sample(places, min(len(places), 1 + len(words) // 10)):
            fitting = followers.get(words[at - 1].lower() if at else "")
            words[at] = random.choice(fitting if fitting and random.random() < 0.65 else dictionary)
        return Passage(words, passage.clauses)

    def splice(first: Passage, second: Passage) -> Passage:
        """The start of one short sentence and the end of another, as one clause."""
        words = first.words[: random.randint(1, 4)] + second.words[-random.randint(1, 5) :]
        words = [word for word in words if not word.startswith("<")] or ["."]
        return Passage(words, [0] * len(words))

    short = [passage for passage in taught if len(passage.words) <= 8]
    spliced = [splice(*random.sample(short, 2)) for _ in taught]
    altered = [alter(passage) for passage in taught * 7 + random.sample(real, len(real) // 3)]
    return real + taught * 2 + altered + spliced
