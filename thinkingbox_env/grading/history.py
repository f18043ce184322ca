"""Which calls wrote the row or the field that a finding tells of."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from thinkingbox_env.grading.moves import Move, Reading, Row, Write, plain
from thinkingbox_env.records.schema import DEFINITIONS
from thinkingbox_env.records.verdict import Finding


class Entry(NamedTuple):
    move: Move
    write: Write


class History:
    """What one side did to each row, in order."""

    def __init__(self, moves: Sequence[Move], reading: Reading) -> None:
        self._moves, self._reading = moves, reading
        self._of_row: defaultdict[Row, list[Entry]] = defaultdict(list)
        self._before: dict[Move, dict[Hashable, Hashable]] = {}
        for move in moves:
            for write in move.writes:
                self._of_row[write.row].append(Entry(move, write))

    def row_of(self, finding: Finding) -> Row:
        content = finding.actual or finding.expected if finding.field is None else None
        return self._reading.row(str(finding.table), finding.key, content or {})

    def writers(self, row: Row) -> set[Move]:
        return {entry.move for entry in self._of_row.get(row, ())}

    def of_field(self, row: Row, name: str) -> list[Entry]:
        return [entry for entry in self._of_row.get(row, ()) if name in entry.write.values]

    def of_row(self, finding: Finding) -> list[Entry]:
        """The inserts or the deletes that a finding about a whole row tells of."""
        entries = [
            entry
            for entry in self._of_row.get(self.row_of(finding), ())
            # An id that was not paired may be spelt like one that was.
            if plain(entry.write.change.key) == plain(finding.key)
        ]
        if finding.table == DEFINITIONS or finding.actual is finding.expected is None:
            return entries
        is_insert = (finding.kind == "extra_effect") == (finding.actual is not None)
        kind = "insert" if is_insert else "delete"
        return [entry for entry in entries if entry.write.change.kind == kind]

    def before(self, move: Move) -> dict[Hashable, Hashable]:
        """All that had been written by then."""
        if move not in self._before:
            cells: dict[Hashable, Hashable] = {}
            for change, row, values in (w for each in self._moves[: move.at] for w in each.writes):
                cells[row] = change.kind == "delete"
                cells.update(((row, name), value) for name, value in values.items())
            self._before[move] = cells
        return self._before[move]

    def behind_field(self, finding: Finding) -> list[Entry]:
        """Empty if the value that stands was written between calls."""
        name = str(finding.field)
        entries = self.of_field(self.row_of(finding), name)
        is_ours = entries and plain(entries[-1].write.change.after[name]) == plain(finding.actual)
        return entries if is_ours else []
