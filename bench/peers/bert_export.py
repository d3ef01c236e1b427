"""Exports BERT-base with a token classification head to ONNX, in fp32, into the folder named.

Only its speed is measured, which training would not change, so the head is left untrained.
"""

import sys
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

NAME = "google-bert/bert-base-uncased"
# Outside, and the first or a later piece of a term of each polarity.
LABELS = 7

folder = Path(sys.argv[1])
AutoTokenizer.from_pretrained(NAME).save_pretrained(folder)
model = AutoModelForTokenClassification.from_pretrained(NAME, num_labels=LABELS, attn_implementation="eager")
ids = torch.ones(2, 8, dtype=torch.long)
torch.onnx.export(
    model.eval(),
    (ids, ids.tril()),
    folder / "bert.onnx",
    input_names=["ids", "mask"],
    dynamic_axes={name: {0: "sentences", 1: "pieces"} for name in ("ids", "mask")},
    dynamo=False,
)
