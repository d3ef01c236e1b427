"""Says the opposite of one opinion phrase: by an antonym, by a negation, or by taking a negation away."""

from random import Random

from .files import read_lexicon, read_list
from .settings import Settings
from .wordnet import read_antonyms

# The words from a start to an end, and what takes their place.
Edit = tuple[int, int, list[str]]

AFFIRMED = {"not": [], "never": [], "no": [], "cannot": ["can"], "can't": ["can"], "cant": ["can"]}
AFFIRMED |= {"won't": ["will"], "without": ["with"], "dont": [], "doesnt": ["does"], "don't": []}
VAGUE_NEGATORS = {"hardly", "nothing", "barely", "nor", "neither", "none", "less", "lack", "wish", "could"}
BREAKS = {",", ".", ";", "!", "-", "(", ")", "but", "and", "because", "though", "although"}
COPULAS = {"is", "was", "are", "were"}
ARTICLES = {"a", "an", "the"}
DEGREES = {"very", "so", "really", "super", "pretty", "quite", "too", "extremely", "much", "that"}
DENIALS = (*[["not"]] * 12, ["never"], ["far", "from"], ["not", "at", "all"], ["hardly"], ["not", "very"])
FEELINGS = {"love", "like", "enjoy", "recommend", "appreciate", "hate", "dislike"}
LONGEST_PHRASE = 6


class Negator:
    def __init__(self, settings: Settings, random: Random) -> None:
        self.random = random
        lists = [read_lexicon(settings.data, polarity) for polarity in ("positive", "negative")]
        self.polarity = {word: polarity for polarity, words in enumerate(lists) for word in words}
        adjectives, adverbs, verbs = (
            read_antonyms(settings.wordnet, part) for part in ("adj", "adv", "verb")
        )
        self.modifiers, self.verbs = {*adjectives, *adverbs} - FEELINGS, set(verbs)
        self.adjectives = [[word for word in words if word in adjectives] for words in lists]
        self.antonyms = {
            word: sorted(other for other in others if self.polarity.get(other) == 1 - self.polarity[word])
            for word, others in (verbs | adverbs | adjectives).items()
            if word in self.polarity
        }
        for pair in read_list("opposites.txt"):
            for word, other in (pair.split(), pair.split()[::-1]):
                self.antonyms.setdefault(word, []).extend([other] * 2)
        self.is_adjective = set(adjectives).__contains__

    def negator_of(self, words: list[str], phrase: range) -> int | None:
        """Where the word stands that negates the phrase, within it or just before."""
        reach = [*phrase]
        for position in range(phrase.start - 1, max(-1, phrase.start - 5), -1):
            if words[position] in BREAKS:
                break
            reach.append(position)
        negators = (*AFFIRMED, *VAGUE_NEGATORS)
        return next((at for at in reach if words[at] in negators or words[at].endswith("n't")), None)

    def reverse(self, words: list[str], phrase: range, polarity: int) -> list[Edit]:
        """The edits that reverse the phrase, or none if no safe way is known. `words` are lower-case."""
        if len(phrase) > LONGEST_PHRASE:
            return []
        if (at := self.negator_of(words, phrase)) is not None:
            if words[at] in VAGUE_NEGATORS or words[at + 1 : at + 2] in (["only"], ["longer"], ["to"]):
                return []
            return [(at, at + 1, AFFIRMED.get(words[at], [words[at][:-3]]))]
        keys = [at for at in phrase if self.polarity.get(words[at]) == polarity and words[at] not in DEGREES]
        # "Works great" and "highly recommend" are one opinion, but "fast and easy" is two.
        keys = [
            at
            for at, after in zip(keys, [*keys[1:], len(words)], strict=False)
            if at == keys[-1] or BREAKS & {*words[at:after]}
        ]
        if not keys and len(phrase) <= 3:
            keys = [at for at in phrase if self.antonyms.get(words[at])][-1:]
        if not keys and len(phrase) <= 2:
            keys = [phrase.start]
        return [self.reverse_word(words, at, polarity) for at in keys]

    def reverse_word(self, words: list[str], at: int, polarity: int) -> Edit:
        word, chance = words[at], self.random.random()
        if chance < 0.45 and self.antonyms.get(word):
            return at, at + 1, [self.random.choice(self.antonyms[word])]
        if chance > 0.88 and self.is_adjective(word) and self.polarity.get(word) == polarity:
            return at, at + 1, [self.random.choice(self.adjectives[1 - polarity])]
        before = words[at - 1] if at else ""
        is_verb = before not in {*ARTICLES, *COPULAS, *DEGREES, "am", "'m", "'s", "been"} - {"really"}
        if is_verb and (word not in self.modifiers or word.endswith("ed")) and (verb := self.verb_of(word)):
            if self.random.random() < 0.25:
                return at, at, self.random.choice([["not"], ["not"], ["never"]])
            helper, base = verb
            return at, at + 1, [*self.random.choice([[helper, "not"], [f"{helper}n't"]]), base]
        if word not in self.modifiers and before not in ARTICLES and self.random.random() < 0.5:
            return at, at, ["no"]
        while at and words[at - 1] in DEGREES | ARTICLES and self.random.random() < 0.6:
            at -= 1
        if at and words[at - 1] in COPULAS and self.random.random() < 0.25:
            return at - 1, at, [f"{words[at - 1]}n't"]
        return at, at, self.random.choice(DENIALS)

    def verb_of(self, word: str) -> tuple[str, str] | None:
        """The form of "do" that goes with the word's ending, and its base form."""
        for helper, ending, kept in (
            ("did", "ed", "e"),
            ("did", "ed", ""),
            ("does", "s", ""),
            ("does", "es", ""),
        ):
            if word.endswith(ending) and (base := word.removesuffix(ending) + kept) in self.verbs:
                return helper, base
        return ("do", word) if word in self.verbs else None
