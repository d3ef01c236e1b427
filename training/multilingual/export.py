"""Writes the models in the form that src/language/multilingual/model.ts reads."""

import json
from pathlib import Path

import torch
from torch.nn import functional

from ..neural.clues import IMPLIED
from ..neural.compose import KIND, POLARITY
from ..neural.export import FORMAT, weights_of
from ..neural.graph import network
from ..neural.student import SIZE
from .tagger import Tagger
from .themes import MEANING_SIZE, Encoder

# The labelled sets leave opinions unmarked and are three-quarters praise, so the network misses complaints.
# These shifts of its scores are chosen on the native dev splits and the complaint gap.
TOWARD_MENTIONS, TOWARD_COMPLAINTS = 0.6, 0.4


def write_table(table: torch.Tensor, path: Path) -> None:
    """A scale for every row, then the rows as bytes."""
    scales = table.abs().amax(1).clamp(min=1e-9) / 127
    rows = (table / scales[:, None]).round().to(torch.int8)
    path.write_bytes(scales.numpy().tobytes() + rows.numpy().tobytes())


def write_network(model: Tagger | Encoder, path: Path) -> None:
    path.write_bytes(network([weights_of(layer) for layer in model.layers], weights_of(model.head)))


def export_tagger(tagger: Tagger, out: Path) -> None:
    write_table(tagger.vectors.table(), out / "vectors.bin")
    with torch.no_grad():
        tagger.head.bias[KIND.start] -= TOWARD_MENTIONS
        tagger.head.bias[POLARITY.start + 1] += TOWARD_COMPLAINTS
    write_network(tagger, out / "network.onnx")
    manifest = {"format": FORMAT, "size": SIZE, "meaningSize": MEANING_SIZE, "implied": IMPLIED}
    (out / "model.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def export_encoder(encoder: Encoder, names: list[str], out: Path) -> None:
    table = torch.cat([encoder.vectors.table(), functional.normalize(encoder.names.detach())])
    write_table(table, out / "meanings.bin")
    write_network(encoder, out / "themes.onnx")
    (out / "aspects.txt").write_text("\n".join(names), encoding="utf-8")
