"""What a pretrained encoder, whose languages are aligned, makes of each piece and each common word alone."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel

from ..neural.corpus import batches
from .words import FIRST, LAST, Vocabulary

COMPONENTS = 256


@dataclass
class Meanings:
    # The leading components for each piece.
    of_pieces: torch.Tensor
    # Vectors of length one, by the word's pieces. A word of one piece is always among them.
    vectors: torch.Tensor
    rows: dict[tuple[int, ...], int]


@torch.no_grad()
def describe(folder: Path, vocabulary: Vocabulary, words: list[list[int]]) -> Meanings:
    encoder = AutoModel.from_pretrained(folder, add_pooling_layer=False).eval()
    # In 8-bit integers it takes a third of the time.
    encoder = torch.ao.quantization.quantize_dynamic(encoder, {torch.nn.Linear})
    pieces = [(row,) for row in range(len(vocabulary.pieces))]
    spelled = list(dict.fromkeys([*pieces, *map(tuple, words)]))
    vectors = torch.empty(len(spelled), encoder.config.hidden_size)
    for batch in batches(np.arange(len(spelled)), np.array([len(each) + 2 for each in spelled]), 600, True):
        ids = torch.tensor([[FIRST, *spelled[nth], LAST] for nth in batch])
        vectors[batch] = encoder(ids).last_hidden_state.mean(1)
    vectors = functional.normalize(vectors - vectors.mean(0), dim=-1)
    # The encoder's input says what a piece of a word is like, and its output what a whole word means.
    inputs = encoder.get_input_embeddings().weight
    features = torch.cat([vectors[: len(pieces)], 0.7 * functional.normalize(inputs - inputs.mean(0))], 1)
    directions, strengths, _ = torch.pca_lowrank(features, COMPONENTS)
    components = directions * strengths.sqrt()
    return Meanings(components / components.std(), vectors, {each: row for row, each in enumerate(spelled)})
