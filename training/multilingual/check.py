"""A quick score on the native dev splits, to follow training by. bench/languages has the real measures."""

import numpy as np
import torch

from ..neural.compose import KIND, POLARITY
from ..neural.corpus import batches
from .examples import TARGET, Examples
from .tagger import Tagger


@torch.no_grad()
def word_f1(tagger: Tagger, examples: Examples, pieces: torch.Tensor) -> dict[str, float]:
    """Opinion F1 by language, counted in words and not in spans."""
    corpus, is_dev, scores = examples.corpus, examples.sources == "dev", {}
    for language in np.unique(examples.languages[is_dev]).tolist():
        sentences = np.flatnonzero(is_dev & (examples.languages == language))
        places = [
            corpus.positions(each)[0].numpy() for each in batches(sentences, corpus.lengths, 8000, True)
        ]
        found = torch.cat([tagger(torch.from_numpy(corpus.ids[at]), pieces).flatten(0, 1) for at in places])
        wanted = np.concatenate([examples.rules[at].flatten() for at in places]) - TARGET
        kinds, polarities = found[:, KIND].argmax(1).numpy(), found[:, POLARITY].argmax(1).numpy()
        right = (kinds > 0) & (polarities == wanted)
        precision, recall = right[(kinds == 1) & (polarities < 2)].mean(), right[wanted < 2].mean()
        scores[language] = round(float(200 * precision * recall / (precision + recall)), 1)
    return scores
