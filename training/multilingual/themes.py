"""Carries the English theme encoder's outputs over to other languages."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from torch import nn
from torch.nn import functional

from ..neural.corpus import batches, endless_batches
from ..neural.files import Record
from ..neural.graph import JOINS
from ..neural.student import SIZE
from ..neural.words import GRAM_BUCKETS, MOST_GRAMS, WORD, grams_of, key_of, shape_of
from ..themes.examples import KINDS
from ..themes.passages import Clauses, cut
from ..themes.student import POOLED, RIVAL, pool
from ..themes.teacher import KIND, NAME, VECTOR
from .examples import Examples
from .pieces import PieceVectors
from .swaps import Forms, Swaps
from .tagger import Tagger, known_loss, rating_loss

MEANING_SIZE, WIDTH = 72, 96
TOKENS = 2500
REPEATS = {"english": 1, "translated": 1, "written": 12, "named": 8, "real": 1}
PROBLEM, PRAISE = KINDS.index("problem"), KINDS.index("praise")
# About the mean cosine of two English clauses from reviews of like products.
USUAL_COSINE = 0.2
Encoded = tuple[torch.Tensor, np.ndarray]


def word_vectors(model: Path, forms: list[str]) -> np.ndarray:
    """As src/language/neural/vectors.ts gives them."""
    size = json.loads((model / "model.json").read_text(encoding="utf-8"))["size"]
    rows = {key: row for row, key in enumerate((model / "vocabulary.txt").read_text("utf-8").split("\n"))}
    stored, count = (model / "vectors.bin").read_bytes(), len(rows) + GRAM_BUCKETS + 3
    values = np.frombuffer(stored, np.int8, offset=4 * count).reshape(count, size)
    table = values * np.frombuffer(stored, np.float32, count)[:, None]
    vectors = table[[shape_of(form) - 3 for form in forms]]
    for vector, key in zip(vectors[1:], map(key_of, forms[1:]), strict=True):
        parts = [rows[key]] if key in rows else [len(rows) + gram for gram in grams_of(key)[:MOST_GRAMS]]
        vector += table[parts].mean(0)
    return (np.round(np.tanh(vectors) * 127) + 128).astype(np.uint8)


@torch.no_grad()
def encode_english(model: Path, records: list[Record], examples: Examples) -> Encoded:
    """The outputs of each English clause, and each English word's chance of being a rival's name."""
    english = np.flatnonzero(examples.languages == "en")
    texts = [records[nth]["text"] if WORD.search(records[nth]["text"]) else "." for nth in english]
    passages = [
        cut(text, records[nth].get("side", ""), records[nth]["clauses"])
        for nth, text in zip(english, texts, strict=True)
    ]
    clauses, own = Clauses(passages), examples.clauses
    vectors, of_word = word_vectors(model, clauses.corpus.forms), torch.from_numpy(clauses.of_word)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(model / "network.onnx", options)
    outputs = torch.zeros(int(own.counts.sum()), VECTOR.stop, dtype=torch.half)
    rivals = np.where(np.repeat(examples.languages == "en", own.corpus.lengths), 0, -1).astype(np.float32)
    for batch in batches(np.arange(len(english)), clauses.corpus.lengths, 16_000, exact=True):
        positions, _ = clauses.corpus.positions(batch)
        words = vectors[clauses.corpus.ids[positions.T.numpy()]]
        joins = dict.fromkeys(JOINS, np.ones((*words.shape[:2], 1), np.float32))
        [scores] = session.run(None, {"vectors": words, **joins})
        scores = torch.from_numpy(scores).transpose(0, 1)
        pooled = pool(scores, clauses.members(batch, of_word[positions])[0]).half()
        for row, nth in enumerate(english[batch]):
            count = min(own.counts[nth], pooled.shape[1])
            outputs[own.firsts[nth] : own.firsts[nth] + count] = pooled[row, :count]
        # The two models cut words differently, so a name is found again by its spelling.
        chances = scores[..., RIVAL].sigmoid()
        for row, place in (chances > 0.05).nonzero().tolist():
            nth, key = english[batch[row]], key_of(passages[batch[row]].words[place])
            for at in range(own.corpus.starts[nth], own.corpus.starts[nth] + own.corpus.lengths[nth]):
                if own.corpus.forms[own.corpus.ids[at]][1:] == key:
                    rivals[at] = chances[row, place]
    return outputs, rivals


def readable(outputs: torch.Tensor) -> torch.Tensor:
    """Clauses' outputs with chances for the kinds, and a vector of length one."""
    vector = functional.normalize(outputs[..., VECTOR], dim=-1)
    return torch.cat([outputs[..., KIND].softmax(-1), outputs[..., [NAME]], vector], -1)


def whole_sentence(clauses: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """A translation need not have its twin's clauses, so the two are compared as wholes."""
    kinds = (clauses[..., KIND] * real[..., None]).amax(1)
    weights = (1.05 - clauses[..., 0].detach()) * real
    mean = (clauses * weights[..., None]).sum(1) / weights.sum(1, keepdim=True).clamp(min=1e-3)
    return torch.cat([1 - kinds[:, 1:].amax(1, keepdim=True), kinds[:, 1:], mean[:, NAME:]], -1)


def theme_loss(found: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    chances = found[..., KIND].clamp(1e-5, 1 - 1e-5)
    kind = functional.binary_cross_entropy(chances, wanted[..., KIND].clamp(0, 1), reduction="none").sum(-1)
    name = (found[..., NAME] - wanted[..., NAME]).square()
    far = 1 - functional.cosine_similarity(found[..., VECTOR], wanted[..., VECTOR], -1)
    return 0.5 * kind + (1.1 - wanted[..., 0]) * (8 * far + 0.05 * name)


def crowding_loss(found: torch.Tensor, wanted: torch.Tensor, is_known: torch.Tensor) -> torch.Tensor:
    """Two sentences must be no nearer than their English twins, and those without twins no nearer than usual.

    By its cosine with its twin alone, a sentence that is hard to read does best in the middle of all the
    others, where it would join any theme.
    """
    ours, theirs = (functional.normalize(each[:, VECTOR]) for each in (found, wanted))
    cosines, weights = ours @ ours.T, 1 - found[:, 0].detach()
    pairs = weights[:, None] * weights * (1 - torch.eye(len(weights)))
    known, unknown = (pairs * each[:, None] * each for each in (is_known, ~is_known))
    excess = cosines - theirs @ theirs.T
    errors = excess.square() * (1 + 4 * ((excess > 0) & (cosines > 0.5)))
    by_twins = (errors * known).sum() / (weights * is_known).sum().clamp(min=1)
    crowding = ((cosines - USUAL_COSINE) * unknown).sum() / (weights * ~is_known).sum().clamp(min=1)
    return 60 * by_twins + 2 * crowding.relu()


class Encoder(nn.Module):
    """It reads the tagger's vector of a word, and one for its meaning. The second also names terms."""

    def __init__(self, descriptions: torch.Tensor, names: int) -> None:
        super().__init__()
        self.vectors = PieceVectors(descriptions, MEANING_SIZE, TOKENS, rate=0.1)
        self.names = nn.Parameter(torch.randn(names, MEANING_SIZE) * 0.1)
        self.layers = nn.ModuleList([nn.GRU(SIZE + MEANING_SIZE, WIDTH, bidirectional=True)])
        self.head = nn.Linear(2 * WIDTH, POOLED.stop)

    def forward(self, words: torch.Tensor, pieces: torch.Tensor, tagged: torch.Tensor) -> torch.Tensor:
        states = torch.cat([tagged[words.T], self.vectors.of_words(words, pieces)], -1)
        for layer in self.layers:
            states, _ = layer(states)
        return self.head(states).transpose(0, 1)


def theme_losses(
    encoder: Encoder, tagger: Tagger, examples: Examples, forms: Forms, swaps: Swaps, english: Encoded
) -> Iterator[torch.Tensor]:
    corpus, clauses, pieces = examples.corpus, examples.clauses, forms.pieces()
    ids, of_word = torch.from_numpy(corpus.ids).long(), torch.from_numpy(clauses.of_word)
    themes, rivals = readable(english[0].float()), torch.from_numpy(english[1])
    rated = torch.from_numpy(examples.rated)
    with torch.no_grad():
        tagged = tagger.vectors(pieces).tanh()
    for batch in endless_batches(examples.repeated(REPEATS), corpus.lengths, TOKENS, exact=True):
        at, _ = corpus.positions(batch)
        twins = examples.twins[batch]
        scores = encoder(swaps.apply(ids[at], twins == batch), pieces, tagged)
        members, numbers = clauses.members(batch, of_word[at])
        found, real = readable(pool(scores, members)), members.any(-1)
        by_clause = (theme_loss(found, themes[numbers]) * real).sum(1)
        sided = found[..., PROBLEM] + found[..., PRAISE] + 1e-5
        by_stars = rating_loss(found[..., PRAISE] / sided, sided.detach() * real + 1e-5, rated[batch])

        places = torch.arange(int(clauses.counts[twins].max()))
        theirs = places < torch.from_numpy(clauses.counts[twins])[:, None]
        wanted = themes[(torch.from_numpy(clauses.firsts[twins])[:, None] + places) * theirs]
        found, wanted = whole_sentence(found, real), whole_sentence(wanted, theirs)
        # A clause need not be a good name just because its twin is one.
        is_named = torch.from_numpy(examples.sources[batch] == "named")
        wanted[:, NAME] = found[:, NAME].detach().where(is_named, wanted[:, NAME])
        per_sentence = by_clause.where(torch.from_numpy(twins == batch), 1.5 * theme_loss(found, wanted))
        has_twin = torch.from_numpy(twins >= 0)
        by_rivals = known_loss(scores[..., RIVAL].sigmoid(), rivals[at]).sum()
        yield (
            per_sentence.where(has_twin, by_stars).sum() + crowding_loss(found, wanted, has_twin) + by_rivals
        )
