"""The peer for themes: BERTopic with its defaults, over the sentences of the reviews that are not happy.

Reads reviews as JSON Lines from the file named, and prints the ids of each topic's reviews, largest first.
"""

import json
import re
import sys

from bertopic import BERTopic


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as lines:
        reviews = [json.loads(line) for line in lines]
    # BERTopic cannot tell a complaint from praise, so the rating does that for it.
    sentences = [
        (review["id"], sentence)
        for review in reviews
        if review["rating"] <= 0.6 * review["ratingScale"]["max"]
        for field in ("title", "text", "cons")
        for sentence in re.split(r"(?<=[.!?])\s+|\n", review.get(field, ""))
        if sentence.strip()
    ]
    topics, _ = BERTopic().fit_transform([sentence for _, sentence in sentences])
    members: dict[int, set[str]] = {}
    for (identity, _), topic in zip(sentences, topics, strict=True):
        if topic >= 0:
            members.setdefault(topic, set()).add(identity)
    print(json.dumps(sorted(map(sorted, members.values()), key=len, reverse=True)))


if __name__ == "__main__":
    main()
