"""All that a task asks beside its reference's outcome, and one going through of it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from thinkingbox_env.grading.accepting import Accepted
from thinkingbox_env.grading.checks import Forbid, Require, RowChange, other_changes
from thinkingbox_env.grading.code_checks import CodeCheck
from thinkingbox_env.grading.conduct import (
    Breach,
    ForbiddenDeed,
    IdRenaming,
    RequiredDeed,
    deeds_in,
)
from thinkingbox_env.grading.links import Pairing
from thinkingbox_env.grading.named_ids import NamedIds
from thinkingbox_env.grading.references import names_counter
from thinkingbox_env.grading.row_changes import left_behind, made_by_calls
from thinkingbox_env.grading.rubrics import JudgeNeededError, Rubric, no_judge_yet
from thinkingbox_env.grading.sameness import is_time
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import SEQUENCE, Schema, State, Tables
from thinkingbox_env.records.transcript import Message, ToolCall
from thinkingbox_env.records.verdict import Finding, Judge

_NAMES_AN_ID = re.compile(r"(.*?)(?:(?:^|_)ids?|I[dD]s?)")


@dataclass(frozen=True)
class Requirements:
    require: Sequence[Require] = ()
    forbid: Sequence[Forbid] = ()
    conduct: Sequence[RequiredDeed | ForbiddenDeed] = ()
    functions: Sequence[CodeCheck] = ()
    accept: Accepted = field(default_factory=dict)
    rubrics: Sequence[Rubric] = ()
    allows_no_other_change: bool = False
    read_arguments: Callable[[ToolCall], JsonObject] = lambda call: call.arguments


@dataclass
class Inspection:
    """Puts one episode to the declared checks."""

    requirements: Requirements
    schema: Schema
    graded: Iterable[str]
    """The tables that are not ignored."""
    initial: Tables
    final: State
    messages: Sequence[Message]
    judge: Judge = no_judge_yet
    needs_judge: bool = False
    """A check was passed over, since only the judge can decide it."""
    breaches: dict[str, Breach] = field(default_factory=dict)
    """By the message of each finding on conduct."""

    def of_rows(self, naming: State, pairing: Pairing) -> list[Finding]:
        """`naming` is the state whose generated ids the checks use, and `pairing` leads to it."""
        wanted, schema = self.requirements, self.schema
        if not (wanted.require or wanted.forbid or wanted.allows_no_other_change):
            return []
        closed = list(self.graded) if wanted.allows_no_other_change else []
        watched = {name: schema[name] for name in [*closed, *(c.table for c in wanted.forbid)]}
        followed = {check.table: schema[check.table] for check in wanted.forbid if check.ever}
        left = self._without_stamps(left_behind(watched, self.initial, self.final.tables))
        made = self._without_stamps(made_by_calls(followed, self.initial, self.messages))

        def unmet(check: Require) -> list[Finding]:
            return self.run(check.findings, schema, self.final.tables)

        def forbidden(require: Sequence[Require], forbid: Sequence[Forbid]) -> list[Finding]:
            found = [f for check in forbid for f in self.run(check.findings, schema, left, made)]
            others = [each for each in left if each.change.table in closed]
            return found + self.run(other_changes, schema, others, require)

        keys = {named: own[1] for own, named in pairing.items()}
        ids = NamedIds(schema, naming, self.final, unmet)
        return ids.findings(wanted.require, wanted.forbid, keys, forbidden)

    def of_conduct(
        self, checks: Sequence[RequiredDeed | ForbiddenDeed], pairing: Pairing
    ) -> list[Finding]:
        if not checks:
            return []
        deeds = deeds_in(self.messages, self.requirements.read_arguments)
        new = renaming(pairing, self.schema)
        findings = []
        for breach in (Breach(check, check.renamed(new)) for check in checks):
            for found in self.run(breach.own.findings, deeds):
                self.breaches[found.message] = breach
                findings.append(found)
        return findings

    def run(self, find: Callable[..., list[Finding]], *arguments: Any) -> list[Finding]:
        try:
            return find(*arguments, self.judge)
        except JudgeNeededError:
            self.needs_judge = True
            return []

    def _without_stamps(self, changes: Iterable[RowChange]) -> list[RowChange]:
        """A renewed stamp counts only where a check names it."""
        kept = []
        for each in changes:
            change, forbid = each.change, self.requirements.forbid
            named = {
                name for check in forbid if check.table == change.table for name in check.fields
            }
            stamps = self.schema[change.table].stamps - named if change.kind == "update" else set()
            fresh = self.final.made_up.get(change.table, {})
            after = {
                name: value
                for name, value in change.after.items()
                if not (name in stamps and value in fresh.get(name, ()) and is_time(value))
            }
            kept.append(each._replace(change=change.updated(after=after)) if stamps else each)
        return kept


def renaming(pairing: Pairing, schema: Schema) -> IdRenaming:
    """As in rows, a bare number is taken for a key only where its name says so."""
    counters = [(name, *each) for name, table in schema.items() for each in table.counters.items()]
    owners = Counter(str(key) for _, key in pairing.values())
    in_text = {
        str(named): str(own)
        for (_, own), (_, named) in pairing.items()
        if owners[str(named)] == 1 and not str(named).isdigit() and named != own
    }

    def new(argument: str, value: Any) -> Any:
        for (_, own), (table, named) in pairing.items():
            if str(named) != str(value):
                continue
            is_alone = owners[str(named)] == 1
            is_meant = False
            if found := _NAMES_AN_ID.fullmatch(argument):
                # Without its last letter, `category` fits `categories` too.
                stem = found[1].lower()[:-1]
                is_meant = stem in table.lower() if stem else is_alone
            if table.startswith(SEQUENCE):
                is_meant = any(
                    (argument == field and is_alone) or names_counter(argument, name, field)
                    for name, field, owner in counters
                    if owner == table
                )
            if is_meant or (is_alone and not str(named).isdigit()):
                return str(own) if isinstance(value, str) else own
        if isinstance(value, str) and any(named in value for named in in_text):
            ids = "|".join(map(re.escape, sorted(in_text, key=len, reverse=True)))
            return re.sub(rf"(?<!\w)({ids})(?!\w)", lambda found: in_text[found[0]], value)
        return value

    return new
