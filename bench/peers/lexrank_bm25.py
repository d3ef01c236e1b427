"""Ranks sentences with sumy's LexRank, or for each question with rank_bm25.

Reads a product a line, {"sentences": [...], "queries": [...]}. Writes for each {"orders", "seconds"}:
sentence numbers, best first (one list for LexRank, one a question for BM25), and the CPU time taken.
"""

import json
import re
import sys
import time
from functools import cache

from rank_bm25 import BM25Okapi
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

STOP_WORDS = get_stop_words("english")
stem = cache(Stemmer("english"))


class Words:
    """Stands in for sumy's tokenizer, which needs a download: the sentences come already split."""

    @staticmethod
    def to_words(text: str) -> list[str]:
        return re.findall(r"\w+", text.lower())


class RankingLexRank(LexRankSummarizer):
    """Returns the whole order, where sumy returns a fixed count of sentences."""

    @staticmethod
    def _get_best_sentences(
        sentences: list[Sentence], _count: int, rating: dict[Sentence, float]
    ) -> list[int]:
        return sorted(range(len(sentences)), key=lambda at: -rating[sentences[at]])


def lexrank(sentences: list[str], _queries: list[str]) -> list[list[int]]:
    summarizer = RankingLexRank(stem)
    summarizer.stop_words = STOP_WORDS
    return [summarizer(ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in sentences])]), 0)]


def terms(text: str) -> list[str]:
    return [stem(word) for word in Words.to_words(text) if word not in STOP_WORDS]


def bm25(sentences: list[str], queries: list[str]) -> list[list[int]]:
    index = BM25Okapi([terms(text) for text in sentences])
    return [(-index.get_scores(terms(query))).argsort(kind="stable").tolist() for query in queries]


def main() -> None:
    method = {"lexrank": lexrank, "bm25": bm25}[sys.argv[1]]
    for line in sys.stdin:
        product = json.loads(line)
        start = time.process_time()
        orders = method(product["sentences"], product["queries"])
        print(json.dumps({"orders": orders, "seconds": time.process_time() - start}))


if __name__ == "__main__":
    main()
