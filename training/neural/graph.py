"""The student's layers as an ONNX graph in 8-bit integers.

ONNX's own GRU has only floats, which are slower, and whose rounding can vary with the batch's size.
Every activation here lies within ±1, so one fixed scale serves, and no result depends on its batch.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

Weights = dict[str, np.ndarray]
# The inputs that say where sentences meet, for the forward and the backward direction.
JOINS = ("follows", "precedes")


class Graph:
    def __init__(self, name: str) -> None:
        self.name = name
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.scale, self.zero = self.constant(1 / 127, np.float32), self.constant(128, np.uint8)

    def constant(self, value: Any, dtype: type) -> str:
        self.constants.append(
            numpy_helper.from_array(np.asarray(value, dtype), f"{self.name}.c{len(self.constants)}")
        )
        return self.constants[-1].name

    def apply(self, operator: str, *inputs: str, count: int = 1, **attributes: Any) -> list[str]:
        outputs = [f"{self.name}.{len(self.nodes)}.{nth}" for nth in range(count)]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.apply(operator, *inputs, **attributes)[0]

    def round(self, activations: str) -> str:
        return self("QuantizeLinear", activations, self.scale, self.zero)

    def dense(self, activations: str, weights: np.ndarray, bias: np.ndarray) -> str:
        # Seven bits: without VNNI, pairs of products are added in 16 bits, which eight would overflow.
        scales = np.abs(weights).max(1) / 63
        rounded = self.constant((weights.T / scales).round(), np.int8)
        steps = self.scale, self.constant(scales, np.float32), self.zero, ""
        bias_name = self.constant(bias, np.float32)
        return self("MatMulIntegerToFloat", activations, rounded, *steps, bias_name, domain="com.microsoft")

    def finish(self, inputs: dict[str, Any], outputs: dict[str, Any], shape: list[Any]) -> onnx.GraphProto:
        def described(values: dict[str, Any], shape: list[Any] | None) -> list[onnx.ValueInfoProto]:
            return [helper.make_tensor_value_info(name, kind, shape) for name, kind in values.items()]

        return helper.make_graph(
            self.nodes, self.name, described(inputs, None), described(outputs, shape), self.constants
        )


def gru_step(name: str, weights: Weights, backward: bool) -> onnx.GraphProto:
    """r = σ(Wr·[x, h])   z = σ(Wz·[x, h])   n = tanh(Wn·x + r × Un·h)   h ← n + z × (h − n)"""
    w, u, b, c = (
        np.split(weights[f"{part}_l0{'_reverse' * backward}"], 3)
        for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    step = Graph(name)
    carried, word, joined = (f"{name}.{part}" for part in ("carried", "word", "joined"))
    # A sentence starts from a state of exactly zero, so that sentences can follow one another in a lane.
    exact = step("Mul", carried, joined)
    rounded = step.round(exact)
    both = step("Concat", word, rounded, axis=1)
    reset, keep = (step("Sigmoid", step.dense(both, np.hstack([w[i], u[i]]), b[i] + c[i])) for i in (0, 1))
    recalled = step("Mul", reset, step.dense(rounded, u[2], c[2]))
    fresh = step("Tanh", step("Add", step.dense(word, w[2], b[2]), recalled))
    state = step("Add", fresh, step("Mul", keep, step("Sub", exact, fresh)))
    inputs = {carried: TensorProto.FLOAT, word: TensorProto.UINT8, joined: TensorProto.FLOAT}
    outputs = {state: TensorProto.FLOAT, step.round(state): TensorProto.UINT8}
    return step.finish(inputs, outputs, ["lanes", len(u[0])])


def network(layers: list[Weights], head: Weights) -> bytes:
    """`vectors` is [step, lane, size] bytes. `follows` and `precedes` are [step, lane, 1].

    They hold 1 for a word that follows, or precedes, another of its own sentence, and otherwise 0.
    """
    graph = Graph("tagger")
    states, lanes = "vectors", graph("Shape", "vectors", start=1, end=2)
    for depth, weights in enumerate(layers):
        width = graph.constant([weights["weight_hh_l0"].shape[1]], np.int64)
        zeros = graph("ConstantOfShape", graph("Concat", lanes, width, axis=0))
        directions = []
        for backward, joined in enumerate(JOINS):
            _, output = graph.apply(
                "Scan",
                zeros,
                states,
                joined,
                count=2,
                body=gru_step(f"gru{depth}{backward}", weights, bool(backward)),
                num_scan_inputs=2,
                scan_input_directions=[backward] * 2,
                scan_output_directions=[backward],
            )
            directions.append(output)
        states = graph("Concat", *directions, axis=2)
    graph.dense(states, head["weight"], head["bias"])
    graph.nodes[-1].output[0] = "scores"
    inputs = {"vectors": TensorProto.UINT8} | dict.fromkeys(JOINS, TensorProto.FLOAT)
    whole = graph.finish(inputs, {"scores": TensorProto.FLOAT}, [None] * 3)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(whole, ir_version=8, opset_imports=operators).SerializeToString()
