"""Reads an exported model back into a student, so that training can go on from the shipped files."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from .clues import IMPLIED
from .compose import JOINS
from .corpus import DEVICE, padded
from .student import IMPLIES, SIZE, Student
from .words import GRAM_BUCKETS, MOST_GRAMS, grams_of

Dense = tuple[torch.Tensor, torch.Tensor]


class Adjustment(nn.Module):
    """A change to the words' vectors that starts at nothing, and that rare words share with common ones."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden, self.change = nn.Linear(SIZE, 2 * SIZE), nn.Linear(2 * SIZE, SIZE, bias=False)
        nn.init.zeros_(self.change.weight)

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return vectors + self.change(nn.functional.gelu(self.hidden(vectors)))


def dense_layers(graph: onnx.GraphProto) -> Iterator[Dense]:
    """The weights and bias of each product, in the order in which graph.py adds them."""
    constants = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "Scan":
            yield from dense_layers(onnx.helper.get_node_attr_value(node, "body"))
        elif node.op_type == "MatMulIntegerToFloat":
            rounded, scales, bias = (constants[node.input[index]] for index in (1, 3, 6))
            yield (rounded * scales).T, bias


def gru_weights(reset: Dense, keep: Dense, recalled: Dense, fresh: Dense) -> dict[str, torch.Tensor]:
    gates, width = torch.cat([reset[0], keep[0]]), len(fresh[1])
    return {
        "weight_ih": torch.cat([gates[:, :-width], fresh[0]]),
        "weight_hh": torch.cat([gates[:, -width:], recalled[0]]),
        "bias_ih": torch.cat([reset[1], keep[1], fresh[1]]),
        "bias_hh": torch.cat([torch.zeros(2 * width), recalled[1]]),
    }


@torch.no_grad()
def restore(folder: Path) -> tuple[Student, list[str]]:
    vocabulary = (folder / "vocabulary.txt").read_text(encoding="utf-8").split("\n")
    stored = (folder / "vectors.bin").read_bytes()
    count = len(stored) // (4 + SIZE)
    rows = np.frombuffer(stored, np.int8, offset=4 * count).reshape(count, SIZE)
    table = torch.tensor(rows * np.frombuffer(stored, np.float32, count)[:, None], device=DEVICE)
    words, grams, shapes = table.split([len(vocabulary), GRAM_BUCKETS, 3])

    *products, (head, bias) = dense_layers(onnx.load(folder / "network.onnx").graph)
    directions = [gru_weights(*products[start : start + 4]) for start in range(0, len(products), 4)]
    student = Student(words, [weights["weight_hh"].shape[1] for weights in directions[::2]])
    for layer, forward, backward in zip(student.layers, directions[::2], directions[1::2], strict=True):
        layer.load_state_dict(
            {f"{name}_l0": value for name, value in forward.items()}
            | {f"{name}_l0_reverse": value for name, value in backward.items()}
        )

    # An aspect that clues.txt has gained starts out as unlikely.
    student.head.weight.zero_()
    student.head.bias.fill_(-2)
    implied = json.loads((folder / "model.json").read_text(encoding="utf-8"))["implied"]
    outputs = [*range(JOINS + 1), *(IMPLIES.start + IMPLIED.index(aspect) for aspect in implied)]
    student.head.weight[outputs], student.head.bias[outputs] = head.to(DEVICE), bias.to(DEVICE)

    student.shapes.copy_(shapes)
    student.grams[:GRAM_BUCKETS] = grams
    student.grams.requires_grad_(False)
    # A stored vector includes the word's spelling, which the student adds by itself.
    student.descriptions -= student.spelling(
        padded([grams_of(key) for key in vocabulary], MOST_GRAMS, GRAM_BUCKETS)
    )
    student.interpret = Adjustment().to(DEVICE)
    return student.eval(), vocabulary
