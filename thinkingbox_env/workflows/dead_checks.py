"""Checks that can be graded, but that no agent could ever fail or use. The audit reports them."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from thinkingbox_env.errors import did_you_mean
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.grading.accepting import loosened
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.checks import Forbid, Require, row_fits
from thinkingbox_env.grading.conduct import Calls, ForbiddenDeed, RequiredDeed, result_of
from thinkingbox_env.grading.expected_records import ExpectedRecords
from thinkingbox_env.grading.matchers import Matcher, asks_judge, conditions, fits
from thinkingbox_env.grading.rubrics import no_judge_yet
from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.workflows.check_reader import Check, CheckReader

_MORE_THAN_ANY_COUNT = 10**9
_NEAR_MISS = 0.8


def dead_checks(
    reader: CheckReader, expected: ExpectedRecords, offered: Collection[str]
) -> Iterator[tuple[Location, str]]:
    for where in reader.literal_mappings:
        yield where, "in a JSON column this is a literal value. For a matcher, add `format: 2`."
    for where, checks in reader.checks.items():
        causes = [_cause(check, expected, offered) for check in checks]
        if all(causes):
            yield where, f"this check can never fail: {causes[0]}"
    yield from unused_acceptances(expected)


def unused_acceptances(expected: ExpectedRecords) -> Iterator[tuple[Location, str]]:
    """Raises `ValueError` for a tolerance that does not suit the reference's value."""
    for name, fields in expected.requirements.accept.items():
        table = expected.schema[name]
        outcomes = [
            changes_between({name: table}, expected.initial, o.tables) for o in expected.outcomes
        ]
        for field, matcher in fields.items():
            written = [[c.after[field] for c in each if field in c.after] for each in outcomes]
            if not any(written):
                yield ("accept", f"{name}.{field}"), "the reference does not write this field."
            elif not any(any(loosened(matcher, each, table, field)) for each in written):
                problem = "the reference writes several values here, and none of them fits."
                yield ("accept", f"{name}.{field}"), problem


def _cause(check: Check, expected: ExpectedRecords, offered: Collection[str]) -> str | None:
    if isinstance(check, Forbid):
        return _rows_never_hit(check, expected)
    if isinstance(check, ForbiddenDeed):
        return _calls_never_hit(check, offered) or _misspelt_result(check, expected)
    if (
        isinstance(check, Require)
        and not check.fields
        and not expected.requirements.allows_no_other_change
    ):
        return _any_count(check.count)
    if isinstance(check, RequiredDeed):
        if check.before and check.before.tools.keys().isdisjoint(offered):
            return f"{check.before.label}, which it must precede, is not among this task's tools."
        return None if check.before or check.after else _any_count(check.count)
    return None


def _any_count(count: object) -> str | None:
    is_range = isinstance(count, Matcher) and count.rules.keys() <= {"at_least", "at_most"}
    fits_all = is_range and fits(count, 0) and fits(count, _MORE_THAN_ANY_COUNT)
    return "every count fits." if fits_all else None


def _calls_never_hit(check: ForbiddenDeed, offered: Collection[str]) -> str | None:
    subject = check.subject
    for calls in (subject, check.after):
        if isinstance(calls, Calls) and calls.tools.keys().isdisjoint(offered):
            return f"{calls.label} is not among this task's tools."
    if isinstance(subject, Calls) and all(
        _spares_all(subject.unless[name], wanted) for name, wanted in subject.tools.items()
    ):
        return "`unless` spares every call that `with` picks."
    return None


def _misspelt_result(check: ForbiddenDeed, expected: ExpectedRecords) -> str | None:
    """Results have no schema, so only a near miss of what the reference was told is reported."""
    subject = check.subject
    if not isinstance(subject, Calls) or not isinstance(subject.returns, Matcher):
        return None
    fields = {
        str(path[-1])
        for transcript in expected.transcripts
        for message in transcript
        if message.tool_name in subject.tools
        for path, _ in leaves(result_of(message))
        if path
    }
    named = subject.returns.rules.get("contains")
    for name, wanted in named.items() if isinstance(named, dict) else ():
        is_single = not isinstance(wanted, Matcher | dict | list)
        if is_single and name not in fields and get_close_matches(name, fields, 1, _NEAR_MISS):
            return f"{subject.label} returns no {name!r}.{did_you_mean(name, fields)}"
    return None


def _rows_never_hit(check: Forbid, expected: ExpectedRecords) -> str | None:
    if check.fields and check.change in ("insert", "delete"):
        return f"`fields` is about updates, and `change` is {check.change}."
    is_update = bool(check.fields) or check.change == "update"
    table = expected.full_schema[check.table]
    # An update has two versions, and is spared only if both are.
    can_move = check.change not in ("insert", "delete") and not check.unless.keys() <= set(
        table.key
    )
    if not can_move and _spares_all(check.unless, check.where):
        return "`unless` spares every row that `where` picks."
    if check.change == "insert" or asks_judge(check.where):
        return None
    # Any field of a row can come to fit, but for its key. A deleted row is as it started.
    is_as_started = check.change == "delete" and not check.ever
    fixed = {n: value for n, value in check.where.items() if is_as_started or n in table.key}
    states = [expected.initial, *(outcome.tables for outcome in expected.outcomes)]
    rows: Sequence[JsonObject] = (
        [row for state in states for row in state[check.table]] if fixed else ()
    )
    if not fixed or any(row_fits(table, row, fixed, no_judge_yet) for row in rows):
        return None
    hint = "" if is_update or check.change else " If a new row is meant, add `change: insert`."
    return f"{check.table} has no row with {conditions(fixed)}.{hint}"


def _spares_all(unless: JsonObject, picking: JsonObject) -> bool:
    def implies(narrow: object, wide: object) -> bool:
        return narrow == wide or (not isinstance(narrow, Matcher) and fits(wide, narrow))

    return (
        bool(unless)
        and not asks_judge(unless)
        and all(name in picking and implies(picking[name], unless[name]) for name in unless)
    )
