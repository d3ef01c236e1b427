"""Unlabelled review text, and the sentences that must stay out of it."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from .files import read_list, read_records
from .labelled import SEMEVAL, read_split
from .words import sentence_spans, split_words

# The two largest sets would otherwise be four fifths of all the text.
MOST_REVIEWS = {"tripadvisor-hotels": 14_000, "edmunds-cars": 22_000}
FIELDS = {"title": "", "text": "", "pros": "<pros>", "cons": "<cons>"}
CUES = [phrase for line in read_list("cues.txt") for phrase in line.split(", ")]
CUE = re.compile(rf"\b({'|'.join(map(re.escape, CUES))})\b")


def read_texts(data: Path) -> Iterator[tuple[str, str, str]]:
    """Yields the source, the side's marker if any, and the text."""
    for path in sorted(data.glob("reviews/*.jsonl.gz")):
        name = path.name.split(".")[0]
        reviews = read_records(path)
        count = min(len(reviews), MOST_REVIEWS.get(name, len(reviews)))
        for review in (reviews[index * len(reviews) // count] for index in range(count)):
            yield from ((name, side, review[field]) for field, side in FIELDS.items() if review.get(field))
    for path in sorted(data.glob("summaries/*/dev.jsonl.gz")):
        for product in read_records(path):
            yield from ((path.parent.name, "", review["text"]) for review in product["reviews"])
    for record in read_records(data / "aspects/pros-cons/all.jsonl.gz"):
        yield "pros-cons", f"<{record['kind']}s>", record["text"]


def ordinary_sentences(data: Path, count: int, random: Random) -> list[list[str]]:
    """Real sentences that hold no phrase of data/cues.txt, and on which no score is measured."""
    barred = held_out(data)
    every = [
        (side, text[start:end]) for _, side, text in read_texts(data) for start, end in sentence_spans(text)
    ]
    sentences = (
        [side] * bool(side) + split_words(text)
        for side, text in random.sample(every, min(count, len(every)))
        if not CUE.search(text.lower()) and fingerprint(text) not in barred
    )
    return [words for words in sentences if 0 < len(words) <= 60]


def fingerprint(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def held_out(data: Path) -> set[str]:
    """Every sentence that a score is measured on."""
    patterns = ("aspects/*/test.jsonl.gz", "aspects/*/dev.jsonl.gz", "aspects/huliu/*.jsonl.gz")
    records = [record for pattern in patterns for path in data.glob(pattern) for record in read_records(path)]
    records += [record for name in SEMEVAL for record in read_split(data, name, "dev")]
    texts = [record["text"] for record in records]
    texts += [text[start:end] for text in texts for start, end in sentence_spans(text)]
    return {fingerprint(text) for text in texts} - {""}
