"""The large-model peer: bert_export.py's model on one thread of ONNX Runtime, in batches of like length.

Takes the model's folder and a JSON Lines file of reviews, and prints each sentence's labels.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

BATCH = 16

folder, reviews = Path(sys.argv[1]), Path(sys.argv[2])
tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
tokenizer.enable_truncation(512)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(folder / "bert.onnx", options)

texts = [json.loads(line)["text"] for line in reviews.read_text(encoding="utf-8").strip().split("\n")]
sentences = [sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+", text)]
rows = sorted((tokenizer.encode(sentence).ids for sentence in sentences), key=len)
for start in range(0, len(rows), BATCH):
    batch = rows[start : start + BATCH]
    ids = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch])
    (logits,) = session.run(None, {"ids": ids, "mask": (ids != 0).astype(np.int64)})
    for row, labels in zip(batch, logits.argmax(-1), strict=True):
        print(json.dumps(labels[: len(row)].tolist()))
