"""The do-it-yourself peer: spaCy's noun chunks as aspects, and VADER on each one's clause.

Reads reviews as JSON Lines from the file named, and prints each one's mentions.
"""

import json
import sys
from typing import Any

# spaCy imports PyTorch if it is installed. This model does not use it, so the peer is spared those seconds.
sys.modules["torch"] = None  # type: ignore[assignment]

import spacy  # noqa: E402
from spacy.tokens import Doc, Span, Token  # noqa: E402
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer  # noqa: E402

CLAUSE_LINKS = {"conj", "advcl", "ccomp", "parataxis"}
# The threshold that VADER's authors recommend.
NEUTRAL_WITHIN = 0.05


def clause_head(token: Token) -> Token:
    while token.head != token and not (token.pos_ in ("VERB", "AUX") and token.dep_ in CLAUSE_LINKS):
        token = token.head
    return token


def mentions(doc: Doc, vader: SentimentIntensityAnalyzer) -> list[dict[str, Any]]:
    clauses: dict[int, str] = {}
    for token in doc:
        head = clause_head(token).i
        clauses[head] = clauses.get(head, "") + token.text_with_ws
    scores: dict[int, float] = {}
    found = []
    for chunk in doc.noun_chunks:
        if chunk.root.pos_ not in ("NOUN", "PROPN"):
            continue
        head = clause_head(chunk.root).i
        if head not in scores:
            scores[head] = vader.polarity_scores(clauses[head])["compound"]
        found.append(mention(chunk, scores[head]))
    return found


def mention(chunk: Span, score: float) -> dict[str, Any]:
    first = next(token for token in chunk if token.pos_ in ("NOUN", "PROPN"))
    term = chunk.doc[first.i : chunk.end]
    polarity = "neutral" if abs(score) < NEUTRAL_WITHIN else "positive" if score > 0 else "negative"
    return {
        "aspect": term.lemma_.lower(),
        "term": term.text,
        "kind": "aspect",
        "from": term.start_char,
        "to": term.end_char,
        "polarity": polarity,
    }


def main() -> None:
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    vader = SentimentIntensityAnalyzer()
    with open(sys.argv[1], encoding="utf-8") as lines:
        for doc in nlp.pipe((json.loads(line)["text"] for line in lines), batch_size=64):
            print(json.dumps({"mentions": mentions(doc, vader)}))


if __name__ == "__main__":
    main()
