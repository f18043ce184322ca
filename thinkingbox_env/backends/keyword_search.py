"""Ranks documents by BM25 with SQLite's full-text index. It needs no download."""

import re
import sqlite3
import threading
from collections.abc import Sequence

_MOST_QUERY_WORDS = 200


class KeywordIndex:
    def __init__(self, documents: Sequence[str]) -> None:
        self._lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute("CREATE VIRTUAL TABLE documents USING fts5(text, tokenize=porter)")
        self._db.executemany(
            "INSERT INTO documents(rowid, text) VALUES (?, ?)", enumerate(documents)
        )

    def rank(self, query: str) -> list[tuple[int, float]]:
        """The position and score of each document that has a word of the query, best first."""
        words = re.findall(r"[^\W_]+", query)[:_MOST_QUERY_WORDS]
        if not words:
            return []
        with self._lock:
            return self._db.execute(
                "SELECT rowid, -rank FROM documents WHERE documents MATCH ? ORDER BY rank, rowid",
                [" OR ".join(f'"{word}"' for word in words)],
            ).fetchall()

    def __del__(self) -> None:
        self._db.close()
