"""A large encoder, fine-tuned on every labelled set at once."""

import unicodedata
from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from .corpus import DEVICE, Corpus, batches, endless_batches, half_precision, optimise, padded, to_device
from .files import read_list
from .grammar import draw_examples
from .labelled import HEADS, SEMEVAL, UNLABELLED, Example, read_examples, training_sets
from .reversal import Reverser
from .settings import Settings
from .words import LONGEST_PASSAGE, key_of

MOST_PIECES = 5
GLOSSES = {emoji: line.split()[0] for line in read_list("emoji.txt") for emoji in line.split()[1:]}
GLOSSES |= {"<pros>": "Pros:", "<cons>": "Cons:"}


def spelled_for_teacher(form: str) -> str:
    word = GLOSSES.get(key_of(form)) or unicodedata.normalize("NFKC", form).replace("’", "'")
    if word.isupper() and len(word) > 4:
        word = word.lower()
    return word if word[:1] in ".,!?;:')" else f" {word}"


class Teacher(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32)
        self.heads = torch.nn.Linear(self.encoder.config.hidden_size, sum(HEADS.values()))
        self.to(DEVICE)


class Reading:
    """A corpus in the teacher's word pieces. A word is represented by its first piece."""

    def __init__(self, teacher: Teacher, corpus: Corpus) -> None:
        self.teacher, self.corpus = teacher, corpus
        spellings = [spelled_for_teacher(form) for form in corpus.forms]
        rows: list[list[int]] = [[], *teacher.tokenizer(spellings[1:], add_special_tokens=False)["input_ids"]]
        counts = np.array([min(len(row), MOST_PIECES) for row in rows])
        self.pieces, self.counts = padded(rows, MOST_PIECES, 0), to_device(counts)
        self.ids = to_device(corpus.ids)
        self.lengths = np.add.reduceat(counts[corpus.ids], corpus.starts) + 2

    def states(self, batch: np.ndarray, middle: bool = False) -> torch.Tensor:
        """The last layer's state for each word, after the middle layer's if that is asked for."""
        tokenizer = self.teacher.tokenizer
        positions, real = self.corpus.positions(batch)
        words = self.ids[positions] * real
        counts = self.counts[words]
        firsts = counts.cumsum(1) - counts + 1
        width = int(self.lengths[batch].max() + 3) // 4 * 4
        # Unused pieces land in one spare column.
        ids = torch.full((len(batch), width + 1), tokenizer.pad_token_id, device=DEVICE)
        nth = torch.arange(MOST_PIECES, device=DEVICE)
        cells = torch.where(nth < counts[..., None], firsts[..., None] + nth, width)
        ids.scatter_(1, cells.flatten(1), self.pieces[words].flatten(1))
        ids.scatter_(1, counts.sum(1, keepdim=True) + 1, tokenizer.sep_token_id)
        ids[:, 0] = tokenizer.cls_token_id
        ids = ids[:, :width]
        with half_precision():
            output = self.teacher.encoder(ids, ids != tokenizer.pad_token_id, output_hidden_states=middle)
        states = output.last_hidden_state
        if middle:
            states = torch.cat([output.hidden_states[len(output.hidden_states) // 2], states], -1)
        return states[torch.arange(len(batch), device=DEVICE)[:, None], firsts].float()

    def logits(self, batch: np.ndarray) -> dict[str, torch.Tensor]:
        states = functional.dropout(self.states(batch), 0.1, self.teacher.training)
        return dict(zip(HEADS, self.teacher.heads(states).split(list(HEADS.values()), -1), strict=True))

    def batches(self) -> list[np.ndarray]:
        return batches(np.arange(len(self.lengths)), self.lengths, 48_000 if DEVICE.type == "cuda" else 4000)


def lessons(settings: Settings) -> list[Example]:
    random = Random(settings.seed)
    examples = draw_examples(settings.scaled(16_000), random)
    reverser = Reverser(settings, random)
    for name in training_sets(settings.data):
        labelled = read_examples(settings.data, name, "train")
        labelled = random.sample(labelled, min(len(labelled), settings.scaled(18_000)))
        examples += labelled * (2 if name in SEMEVAL else 1)
        examples += filter(None, map(reverser.reverse, labelled * (2 if "laptop" in name else 1)))
        # Two sentences run together teach it to keep each opinion to its own target.
        for _ in range(len(labelled) // (2 if name in SEMEVAL else 12)):
            first, second = random.sample(labelled, 2)
            link = Example(name, [",", random.choice(["but", "and"])])
            joined = first.cut(range(len(first.words) - (first.words[-1] == "."))).followed_by(link)
            examples.append(joined.followed_by(second))
    return [example for example in examples if len(example.words) <= LONGEST_PASSAGE]


def train_teacher(settings: Settings) -> Teacher:
    teacher = Teacher(settings.teacher)
    examples = lessons(settings)
    reading = Reading(teacher, Corpus([example.words for example in examples]))
    labels = {
        head: to_device(np.concatenate([e.labels.get(head, [UNLABELLED] * len(e.words)) for e in examples]))
        for head in HEADS
    }
    tokens = 4500 if DEVICE.type == "cuda" else 1000
    teacher.encoder.embeddings.requires_grad_(False)

    def losses() -> Iterator[torch.Tensor]:
        for batch in endless_batches(np.arange(len(examples)), reading.lengths, tokens):
            positions, real = reading.corpus.positions(batch)
            loss = torch.zeros((), device=DEVICE)
            for head, logits in reading.logits(batch).items():
                wanted = labels[head][positions].masked_fill(~real, UNLABELLED)
                weight = 2 if "polarity" in head else 0.4 if head == "opinion" else 1
                loss += weight * functional.cross_entropy(
                    logits.flatten(0, 1), wanted.flatten(), reduction="sum"
                )
            yield loss / tokens

    steps, rate = settings.scaled(8_000_000 // tokens), 7.2e-4 / teacher.encoder.config.num_hidden_layers
    optimise(teacher, losses(), settings.work / "teacher.resume", steps, rate, settings.seconds)
    return teacher


@torch.no_grad()
def describe_words(teacher: Teacher, keys: list[str], size: int) -> torch.Tensor:
    """What the teacher makes of each word as a noun and as an adjective, cut to `size` components."""
    views = []
    for before, after in ((["The"], ["was", "fine", "."]), (["It", "is"], ["."])):
        reading = Reading(teacher, Corpus([[*before, key, *after] for key in keys]))
        view = torch.empty(len(keys), teacher.heads.in_features * 2, device=DEVICE)
        for batch in reading.batches():
            view[batch] = reading.states(batch, middle=True)[:, len(before)]
        views.append(view)
    features = torch.cat(views, 1)
    features = (features - features.mean(0)) / (features.std(0) + 1e-6)
    directions, strengths, _ = torch.pca_lowrank(features, min(size, *features.shape))
    # The square root evens the components out, without lifting the faintest to the level of the first.
    described = directions * strengths.sqrt()
    return (described / described.std()).cpu()
