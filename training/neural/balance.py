"""Sets how readily the student calls a mention neutral or general, by the dev splits of its own domains."""

from itertools import product
from statistics import mean

import torch

from .compose import KIND, POLARITY
from .development import GENERAL, NEUTRAL, Development
from .student import Student, predict

# Shifts of the log-odds. The opinion measure never charges for a general mention, so that shift has a cap.
NEUTRAL_SHIFTS = (-0.5, -0.25, 0, 0.25, 0.5)
GENERAL_SHIFTS = (0, 0.25, 0.5)
MEASURES = ("end-to-end", "opinion", "reversed")
UNSEEN = ("dmaste-book", "dmaste-toy")


def shifted(labels: torch.Tensor, neutral: float, general: float) -> torch.Tensor:
    labels = labels.clone()
    for columns, column, shift in ((POLARITY, NEUTRAL, neutral), (KIND, GENERAL, general)):
        logits = labels[:, columns].log()
        logits[:, column] += shift
        labels[:, columns] = logits.softmax(1)
    return labels


@torch.no_grad()
def balance(student: Student, vocabulary: list[str], development: Development) -> None:
    labels = predict(student, vocabulary, development.pool.corpus)

    def merit(shifts: tuple[float, float]) -> float:
        scores = development.scores(shifted(labels, *shifts)).items()
        seen = [(name, score) for name, score in scores if not name.startswith(UNSEEN)]
        return sum(mean(score for name, score in seen if name.endswith(measure)) for measure in MEASURES)

    neutral, general = max(product(NEUTRAL_SHIFTS, GENERAL_SHIFTS), key=merit)
    print(f"balance: neutral {neutral:+}, general {general:+}")
    student.head.bias[POLARITY.start + NEUTRAL] += neutral
    student.head.bias[KIND.start + GENERAL] += general
