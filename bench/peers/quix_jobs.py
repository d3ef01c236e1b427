"""Two Quix Streams jobs. Each reads so many messages, and prints its CPU seconds from the first one on.

counts   keeps each product's aspect counts, from opinions that are keyed by product
service  finds the opinions in reviews with spaCy and VADER, a batch at a time, and counts them in memory
"""

import sys
import time
from collections import Counter
from typing import Any

from quixstreams import Application, State
from quixstreams.sinks import BatchingSink, SinkBatch

TEXT_FIELDS = ("title", "text", "pros", "cons")


def count_aspects(opinions: dict[str, Any], state: State) -> None:
    counts = state.get("counts") or {}
    for mention in opinions["mentions"]:
        counts[mention["aspect"]] = counts.get(mention["aspect"], 0) + 1
    state.set("counts", counts)


class OpinionCounter(BatchingSink):
    """A sink, since spaCy is much faster on a batch than on one message."""

    def __init__(self) -> None:
        import spacy
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        super().__init__()
        self.nlp = spacy.load("en_core_web_sm", exclude=["ner"])
        self.vader = SentimentIntensityAnalyzer()
        self.counts: Counter[tuple[str, str, str]] = Counter()

    def write(self, batch: SinkBatch) -> None:
        from bench.peers.spacy_vader import mentions

        reviews = [item.value for item in batch]
        texts = ("\n".join(review[field] for field in TEXT_FIELDS if field in review) for review in reviews)
        for review, doc in zip(reviews, self.nlp.pipe(texts, batch_size=64), strict=True):
            for mention in mentions(doc, self.vader):
                self.counts[review["productId"], mention["aspect"], mention["polarity"]] += 1


def main() -> None:
    job, broker, topic, count, state_folder = sys.argv[1:]
    app = Application(
        broker_address=broker,
        consumer_group=f"quix-{topic}",
        auto_offset_reset="earliest",
        state_dir=state_folder,
        loglevel="ERROR",
    )
    started = 0.0
    seen = 0

    def note(_: Any) -> None:
        nonlocal started, seen
        started = started or time.process_time()
        seen += 1
        if seen == int(count):
            app.stop()

    messages = app.dataframe(app.topic(topic)).update(note)
    if job == "counts":
        messages.update(count_aspects, stateful=True)
    else:
        messages.sink(OpinionCounter())
    app.run()
    print(time.process_time() - started)


if __name__ == "__main__":
    main()
