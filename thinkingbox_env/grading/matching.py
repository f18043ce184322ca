"""Pairs the ids generated in one state with those generated in another."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

from thinkingbox_env.grading.changes import differing_fields
from thinkingbox_env.grading.links import GeneratedId, LinkedRow, Links

Pairing: TypeAlias = dict[GeneratedId, GeneratedId]
_Colours: TypeAlias = dict[GeneratedId, int]


def pair_ids(actual: Links, expected: Links, tables: Sequence[str]) -> Pairing:
    """A pairing that makes the states equal if there is one; otherwise one that explains well."""
    actual_rows, expected_rows = actual.rows(tables), expected.rows(tables)
    # An id that no graded field holds, such as one of an ignored table, is of no account.
    ours, theirs = (
        {mention: 0 for row in rows for mention in row.mentions}
        for rows in (actual_rows, expected_rows)
    )
    exact = _search(actual_rows, expected_rows, ours, theirs)
    if exact is not None:
        return exact
    # The second round can follow the references that the first one paired.
    owned = {row.own_id for row in (*actual_rows, *expected_rows)}
    pairing = by_spelling = {own: own for own in ours if own in theirs and own not in owned}
    for _ in range(2):
        alike = _pair_by_likeness(actual, expected, actual_rows, expected_rows, pairing)
        pairing = by_spelling | alike
    return pairing


def _search(
    actual: Sequence[LinkedRow], expected: Sequence[LinkedRow], ours: _Colours, theirs: _Colours
) -> Pairing | None:
    """Graph isomorphism: refine colours until stable, then break a tie and try each choice."""
    while True:
        palette: dict[Hashable, int] = {}
        distinct = len(set(ours.values()))
        ours, theirs = _refine(actual, ours, palette), _refine(expected, theirs, palette)
        counts = Counter(ours.values())
        if counts != Counter(theirs.values()):
            return None
        if len(counts) == distinct:
            break
    tied = next((own for own, colour in ours.items() if counts[colour] > 1), None)
    if tied is None:
        by_colour = {colour: other for other, colour in theirs.items()}
        return {own: by_colour[colour] for own, colour in ours.items()}
    for candidate in (other for other, colour in theirs.items() if colour == ours[tied]):
        found = _search(actual, expected, {**ours, tied: -1}, {**theirs, candidate: -1})
        if found is not None:
            return found
    return None


def _refine(rows: Sequence[LinkedRow], colours: _Colours, palette: dict[Hashable, int]) -> _Colours:
    appearances: dict[GeneratedId, Counter[Hashable]] = defaultdict(Counter)
    for row in rows:
        neighbours = tuple(colours[mention] for mention in row.mentions)
        for position, mention in enumerate(row.mentions):
            appearances[mention][row.shape, neighbours, position] += 1
    return {
        own: palette.setdefault((own[0], colour, frozenset(appearances[own].items())), len(palette))
        for own, colour in colours.items()
    }


def _pair_by_likeness(
    actual: Links,
    expected: Links,
    actual_rows: Sequence[LinkedRow],
    expected_rows: Sequence[LinkedRow],
    earlier: Pairing,
) -> Pairing:
    def blank_own(row: LinkedRow, links: Links, known: Pairing) -> dict[str, Any]:
        def name(generated: GeneratedId) -> Any:
            return None if generated == row.own_id else known.get(generated, generated)[1]

        return links.rename(row.table, row.fields, name)

    ours = [(row.own_id, blank_own(row, actual, earlier)) for row in actual_rows if row.own_id]
    theirs = [(row.own_id, blank_own(row, expected, {})) for row in expected_rows if row.own_id]
    candidates = [
        (len(differing_fields(own_fields, other_fields)), own, other)
        for own, own_fields in ours
        for other, other_fields in theirs
        if own[0] == other[0]
    ]
    pairing: Pairing = {}
    for _, own, other in sorted(candidates, key=lambda candidate: candidate[0]):
        if own not in pairing and other not in pairing.values():
            pairing[own] = other
    return pairing
