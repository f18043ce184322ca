"""Pairs the ids generated in one state with those generated in another."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from thinkingbox_env.grading.changes import differing_fields
from thinkingbox_env.grading.isomorphism import pair_equal_parts
from thinkingbox_env.grading.links import GeneratedId, LinkedRow, Links, Pairing
from thinkingbox_env.grading.values import canonical, key_of
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import Tables

# Beyond this many pairs of rows, those that differ are paired in order. Only wording is at stake.
_MOST_COMPARED = 10_000


class _Side(NamedTuple):
    links: Links
    rows: list[LinkedRow]

    def content(self, row: LinkedRow, known: Pairing) -> JsonObject:
        """The row without its own ids, and with the other ids translated."""

        def name(generated: GeneratedId) -> Any:
            return None if generated in _owned(row) else known.get(generated, generated)[1]

        return self.links.rename(row.table, row.fields, name)

    def identity(self, row: LinkedRow, known: Pairing) -> Hashable:
        """Equal for two rows that stand for each other. `known` must hold the ids in the key."""
        if row.own_id:
            return row.table, known.get(row.own_id)
        renamed = self.links.rename(row.table, row.fields, known.get)
        return row.table, canonical(key_of(renamed, self.links.schema[row.table]))

    def referrers(self) -> dict[GeneratedId | None, Hashable]:
        """For each id, what kinds of other rows mention it."""
        found: defaultdict[GeneratedId | None, Counter[Hashable]] = defaultdict(Counter)
        for row in self.rows:
            for mention in set(row.mentions) - _owned(row):
                found[mention][row.shape] += 1
        return {own: frozenset(shapes.items()) for own, shapes in found.items()}


def pair_ids(actual: Links, expected: Links, ours: Tables, theirs: Tables) -> Pairing:
    """A pairing that makes the rows equal if there is one; otherwise one that explains well."""
    our_rows, their_rows = actual.rows(ours), expected.rows(theirs)
    exact = pair_equal_parts(our_rows, their_rows)
    taken = set(exact.values())
    our_side = _Side(actual, [row for row in our_rows if row.mentions[0] not in exact])
    their_side = _Side(expected, [row for row in their_rows if row.mentions[0] not in taken])
    our_loose, their_loose = (_without_a_row(side.rows) for side in (our_side, their_side))
    pairing = by_spelling = {own: own for own in our_loose & their_loose}
    # The second round can follow the references that the first one paired.
    for _ in range(2):
        pairing = by_spelling | _pair_by_likeness(our_side, their_side, pairing)
        pairing |= _pair_drawn(our_side, their_side, pairing)
    return exact | pairing


def _owned(row: LinkedRow) -> set[GeneratedId | None]:
    return {row.own_id, *row.drawn.values()}


def _pair_drawn(ours: _Side, theirs: _Side, known: Pairing) -> Pairing:
    """What sequences gave to two rows goes with those rows."""
    same = {mention: mention for row in theirs.rows for mention in row.mentions}
    partners = {theirs.identity(row, same): row for row in theirs.rows if row.drawn}
    pairing, taken = Pairing(), set(known.values())
    for row in (row for row in ours.rows if row.drawn):
        partner = partners.get(ours.identity(row, known))
        for field, own in row.drawn.items():
            other = partner.drawn.get(field) if partner else None
            if other and other not in taken and own not in known and own not in pairing:
                pairing[own] = other
                taken.add(other)
    return pairing


def _without_a_row(rows: Sequence[LinkedRow]) -> set[GeneratedId]:
    owned = {own for row in rows for own in _owned(row)}
    return {mention for row in rows for mention in row.mentions if mention not in owned}


def _pair_by_likeness(ours: _Side, theirs: _Side, earlier: Pairing) -> Pairing:
    known, pairing = dict(earlier), Pairing()
    waiting = {row.own_id: row for row in ours.rows if row.own_id}
    unpaired = {row.own_id: theirs.content(row, {}) for row in theirs.rows if row.own_id}

    def pair(own: GeneratedId, other: GeneratedId) -> None:
        pairing[own] = known[own] = other
        del waiting[own], unpaired[other]

    # First equal rows that are referred to alike, then any equal rows.
    for our_marks, their_marks in ((ours.referrers(), theirs.referrers()), ({}, {})):
        equals: defaultdict[Hashable, deque[GeneratedId]] = defaultdict(deque)
        for other, content in unpaired.items():
            equals[other[0], canonical(content), their_marks.get(other)].append(other)
        for own, row in list(waiting.items()):
            if others := equals[own[0], canonical(ours.content(row, known)), our_marks.get(own)]:
                pair(own, others.popleft())

    for table in dict.fromkeys(own[0] for own in waiting):
        left = {own: ours.content(row, known) for own, row in waiting.items() if own[0] == table}
        right = {other: content for other, content in unpaired.items() if other[0] == table}
        for own, other in _likeliest_first(left, right):
            if own in waiting and other in unpaired:
                pair(own, other)
    return pairing


def _likeliest_first(
    ours: dict[GeneratedId, JsonObject], theirs: dict[GeneratedId, JsonObject]
) -> list[tuple[GeneratedId, GeneratedId]]:
    if len(ours) * len(theirs) > _MOST_COMPARED:
        return list(zip(ours, theirs, strict=False))
    pairs = [(own, other) for own in ours for other in theirs]
    return sorted(pairs, key=lambda pair: len(differing_fields(ours[pair[0]], theirs[pair[1]])))
