"""Writes the student in the form that src/language/neural/model.ts reads."""

import json
from pathlib import Path

import torch

from .clues import IMPLIED
from .corpus import DEVICE, padded
from .graph import Weights, network
from .student import Student
from .words import GRAM_BUCKETS, MOST_GRAMS, grams_of

FORMAT = 1


def weights_of(module: torch.nn.Module) -> Weights:
    return {name: tensor.cpu().numpy() for name, tensor in module.state_dict().items()}


def export(student: Student, vocabulary: list[str], calibration: dict[str, float], out: Path) -> None:
    write_model(student, vocabulary, {"implied": IMPLIED, "calibration": calibration}, out)


@torch.no_grad()
def write_model(student: Student, vocabulary: list[str], details: dict[str, object], out: Path) -> None:
    grams = padded([grams_of(key) for key in vocabulary], MOST_GRAMS, GRAM_BUCKETS)
    words = student.vectors(torch.arange(len(vocabulary), device=DEVICE), grams)
    table = torch.cat([words, student.grams[:GRAM_BUCKETS], student.shapes]).cpu()
    scales = table.abs().amax(1).clamp(min=1e-9) / 127
    rows = (table / scales[:, None]).round().to(torch.int8)

    out.mkdir(parents=True, exist_ok=True)
    (out / "vectors.bin").write_bytes(scales.numpy().tobytes() + rows.numpy().tobytes())
    (out / "vocabulary.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    (out / "network.onnx").write_bytes(
        network([weights_of(layer) for layer in student.layers], weights_of(student.head))
    )
    manifest = {"format": FORMAT, "size": table.shape[1], **details}
    (out / "model.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
