"""The values that sequences put into fields other than a table's own key."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from contextlib import suppress
from typing import Any

import psycopg

from thinkingbox_env.backends.postgres.catalog import Catalog
from thinkingbox_env.backends.postgres.counters import NEXTVAL, Counter
from thinkingbox_env.backends.postgres.live import Sequences
from thinkingbox_env.records.schema import SEQUENCE, UNPLACED
from thinkingbox_env.records.transcript import Change

_MOST_TRIED = 100_000
_MOST_UNPLACED = 1000
_CANNOT_BE_WORKED_OUT = (psycopg.DataError, psycopg.InternalError, psycopg.ProgrammingError)


class DrawnValues:
    """One episode's record of them."""

    def __init__(self, catalog: Catalog, start: Sequences) -> None:
        self._catalog = catalog
        self._start = self._latest = start
        self._values: defaultdict[str, dict[Any, None]] = defaultdict(dict)

    def follow(
        self,
        link: psycopg.Connection[Any],
        changes: Sequence[Change],
        now: Sequences,
        given: Set[str],
    ) -> None:
        earlier, self._latest = self._latest, now
        for table, counters in self._catalog.counters.items():
            own = [each for each in changes if each.table == table]
            for field, counter in counters.items():
                if not (writes := [each for each in own if each.after.get(field) is not None]):
                    continue
                known = self._values[counter.owner]
                just, ever = (
                    _Outputs(link, counter, _between(since, now, counter.sequence))
                    for since in (earlier, self._start)
                )
                for change in writes:
                    value, is_new_row = change.after[field], change.kind == "insert"
                    if counter.sequence is None:
                        is_drawn = is_new_row or change.before[field] in known
                    else:
                        # A connection or a program may keep a stock of numbers for later calls.
                        is_stocked = is_new_row and str(value) not in given
                        is_drawn = value in just or (is_stocked and value in ever)
                    if is_drawn:
                        known[value] = None

    def by_owner(self) -> dict[str, list[Any]]:
        """Also the numbers that no field is known to take, so that they can be pointed out."""
        found = {owner: list(values) for owner, values in self._values.items() if values}
        tables = self._catalog.tables.values()
        keyed = {t.columns[t.key[0]].sequence for t in tables if len(t.key) == 1}
        for name in sorted(self._latest.keys() - keyed):
            numbers = _between(self._start, self._latest, name)
            if numbers and SEQUENCE + name not in found:
                found[UNPLACED + name] = list(numbers[:_MOST_UNPLACED])
        return found


class _Outputs:
    """What a counter makes of some numbers."""

    def __init__(self, link: psycopg.Connection[Any], counter: Counter, numbers: range) -> None:
        self._link, self._counter, self._numbers = link, counter, numbers
        self._texts: set[str] | None = None

    def __contains__(self, value: Any) -> bool:
        counter = self._counter
        if not self._numbers or type(value) not in (int, str):
            return False
        if counter.formula:
            if self._texts is None:
                self._texts = self._worked_out()
            return str(value) in self._texts
        if type(value) is int:
            return value in self._numbers
        # A routine cannot be run again. Words that it does not spell out came from elsewhere.
        return all(word in counter.routine for word in re.findall(r"[^\W\d_]+", value)) and any(
            int(digits) in self._numbers for digits in re.findall(r"[0-9]{1,19}", value)
        )

    def _worked_out(self) -> set[str]:
        numbers = self._numbers[-_MOST_TRIED:]
        query = (
            f"SELECT ({NEXTVAL.sub('drawn.n', self._counter.formula)})::text "
            f"FROM generate_series(({numbers[0]})::bigint, {numbers[-1]}) drawn(n)"
        )
        with suppress(*_CANNOT_BE_WORKED_OUT), self._link.transaction():
            self._link.execute("SET TRANSACTION READ ONLY")
            return {text for (text,) in self._link.execute(query.encode())}
        return set()


def _between(before: Sequences, after: Sequences, name: str | None) -> range:
    """The numbers that a sequence has passed, in either direction."""
    if name not in before or name not in after or not after[name][1]:
        return range(0)
    (first, was_given), (last, _) = before[name], after[name]
    if last < first:
        return range(last, first + 1 - was_given)
    return range(first + was_given, last + 1)
