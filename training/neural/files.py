"""Reads the public data and this folder's own word lists."""

import gzip
import json
from pathlib import Path
from typing import Any

Record = dict[str, Any]
LISTS = Path(__file__).parent / "data"


def read_records(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_list(name: str) -> list[str]:
    lines = (LISTS / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def read_lexicon(data: Path, polarity: str) -> list[str]:
    lines = (data / "aspects/opinion-lexicon" / f"{polarity}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.isalpha()]
