"""The model-labelled examples in data/. A group is one kind of product, within which themes differ."""

from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from ..neural.files import Record
from ..neural.words import LONGEST_PASSAGE
from .passages import HELD_OUT, Passage, cut, join

DATA = Path(__file__).parent / "data"
KINDS = ["none", "problem", "request", "praise", "rival"]
LINKS = [",", ",", ",", "and", "and", "but", "also", "", "..."]


@dataclass
class Example:
    passage: Passage
    # The themes of each clause, as indexes into the group's.
    themes: list[list[int]]
    is_name: bool = False


@dataclass
class Group:
    # A kind and a name. One with no name holds clauses that are specific, but unlike each other.
    themes: list[tuple[str, str]] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    held_out: bool = False

    def add_theme(self, heading: str) -> int:
        kind, _, name = (part.strip() for part in heading.partition(":"))
        self.themes.append((kind, name))
        if name and kind != "rival":
            self.examples.append(Example(join([name]), [[len(self.themes) - 1]], is_name=True))
        return len(self.themes) - 1

    def rival_words(self, example: Example) -> list[bool]:
        """Which words spell the name of a rival that their clause is labelled with, spaces aside."""
        words = [word.lower() for word in example.passage.words]
        marks = [False] * len(words)
        for theme in {theme for themes in example.themes for theme in themes}:
            kind, name = self.themes[theme]
            spellings = {name.lower().replace(" ", ""), *name.lower().split()} if kind == "rival" else set()
            for start in range(len(words) if spellings else 0):
                for end in range(start + 1, min(start + 4, len(words)) + 1):
                    if "".join(words[start:end]) in spellings:
                        marks[start:end] = [True] * (end - start)
        return marks


def read_written(path: Path, random: Random) -> Group:
    """Blocks of a heading and its lines. Lines are also joined, since real sentences say several things."""
    group = Group()
    lines: list[tuple[str, list[int]]] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        heading, *texts = block.strip().splitlines()
        themes = [] if heading.startswith("none") else [group.add_theme(heading)]
        lines += [(text, themes) for text in texts if any(letter.isalnum() for letter in text)]
    joined = [random.sample(lines, count) for count in [2, 2, 3] * (len(lines) // 12)]
    for parts in [[line] for line in lines] + joined:
        passage = join([text for text, _ in parts], random.choice(LINKS))
        group.examples.append(Example(passage, [themes for _, themes in parts]))
    return group


def read_labelled(path: Path, reviews: dict[tuple[str, str], Record]) -> Group:
    """The source, the themes, and a line for each review that was read: `id field:from-to=theme,theme`."""
    source, headings, rows = path.read_text(encoding="utf-8").strip().split("\n\n")
    group = Group()
    for heading in headings.splitlines():
        group.add_theme(heading.partition(" ")[2])
    for row in rows.splitlines():
        identity, *labels = row.split(" ")
        review = reviews[source, identity]
        group.held_out |= review["product"] in HELD_OUT
        spans = [parse_label(label) for label in labels]
        for name, offset, text, side, starts in review["sentences"]:
            # A label belongs to the clause in which it starts.
            themes: list[list[int]] = [[] for _ in starts]
            for labelled_field, start, found in spans:
                if labelled_field == name and 0 <= start - offset < len(text):
                    themes[bisect_right(starts, start - offset) - 1] += found
            passage = cut(text, side, starts)
            if is_usable(passage):
                group.examples.append(Example(passage, themes[: passage.clauses[-1] + 1]))
    return group


def parse_label(label: str) -> tuple[str, int, list[int]]:
    name, _, rest = label.partition(":")
    span, _, themes = rest.partition("=")
    return name, int(span.partition("-")[0]), [int(theme) for theme in themes.split(",")]


def is_usable(passage: Passage) -> bool:
    return 0 < len(passage.words) < LONGEST_PASSAGE and passage.clauses[-1] >= 0


def read_groups(reviews: list[Record]) -> list[Group]:
    """The English groups."""
    random = Random(0)
    by_id = {(review["source"], review["id"]): review for review in reviews}
    labelled = [path for path in sorted(DATA.glob("labelled/*.txt")) if not path.name.startswith("foreign")]
    return [read_labelled(path, by_id) for path in labelled] + [
        read_written(path, random) for path in sorted(DATA.glob("written/*.txt"))
    ]
