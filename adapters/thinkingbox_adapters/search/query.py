"""Typesense's query syntax, and an estimate of its keyword score."""

import re
from functools import lru_cache

_TERM = re.compile(r'(?<!\S)(-?)(?:"([^"]*)"|(\S+))')
_PUNCTUATION = re.compile(r"[^\w\s]|_")
_MOST_WORDS = 100
# Typesense packs several measures into its score. The number of matched words leads them.
_SCORE_PER_WORD = 578 * 10**15


class Query:
    def __init__(self, text: str) -> None:
        self.words: list[str] = []
        self._phrases: list[str] = []
        self._excluded: list[str] = []
        for minus, phrase, word in _TERM.findall(text):
            if words := _words(phrase or word):
                if minus:
                    self._excluded.append(_spaced(words))
                    continue
                self.words += words
                if phrase:
                    self._phrases.append(_spaced(words))
        del self.words[_MOST_WORDS:]

    def admits(self, document: str) -> bool:
        """It has every "quoted phrase" and no -word."""
        text = _normalised(document)
        return all(phrase in text for phrase in self._phrases) and not any(
            term in text for term in self._excluded
        )

    def scores(self, documents: list[str]) -> list[int]:
        """Drops words from the end, then from the start, until a document has all the rest."""
        vocabularies = [set(_normalised(document).split()) for document in documents]
        kept = [self.words[:end] for end in range(len(self.words), 0, -1)]
        kept += [self.words[start:] for start in range(1, len(self.words))]
        for words in kept:
            matches = [vocabulary.issuperset(words) for vocabulary in vocabularies]
            if any(matches):
                return [min(len(words), 15) * _SCORE_PER_WORD * match for match in matches]
        return [0] * len(documents)


def _words(text: str) -> list[str]:
    return _PUNCTUATION.sub("", text.lower()).split()


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


@lru_cache(maxsize=1024)
def _normalised(document: str) -> str:
    return _spaced(_words(document))
