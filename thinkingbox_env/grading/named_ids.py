"""Lets a check that names a generated key mean the row, whichever key that row was given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, TypeAlias, TypeVar

from thinkingbox_env.errors import GradingLimitError
from thinkingbox_env.grading.checks import Forbid, Require
from thinkingbox_env.grading.links import GeneratedId, Links
from thinkingbox_env.grading.matchers import Matcher
from thinkingbox_env.limits import MAX_MATCHING_STEPS
from thinkingbox_env.records.rows import written
from thinkingbox_env.records.schema import Schema, State
from thinkingbox_env.records.verdict import Finding

Check = TypeVar("Check", Require, Forbid)
Keys: TypeAlias = Mapping[GeneratedId, Any]
"""From an id as a check names it to the key that stands for it in the final state."""

_STEPS_PER_ROW = 10


class NamedIds:
    """The ids in checks that `naming`, the state which the author had in mind, generated."""

    def __init__(
        self,
        schema: Schema,
        naming: State,
        final: State,
        find_unmet: Callable[[Require], list[Finding]],
    ) -> None:
        self._find_unmet = find_unmet
        self._links = Links(schema, naming.generated)
        self._final = final
        self._steps_left = MAX_MATCHING_STEPS

    def findings(
        self,
        require: Sequence[Require],
        forbid: Sequence[Forbid],
        paired: Keys,
        find_forbidden: Callable[[Sequence[Require], Sequence[Forbid]], list[Finding]],
    ) -> list[Finding]:
        """An id that the diff has not `paired` stands for any new row that meets `require`."""
        closest: tuple[list[Finding], list[Finding]] | None = None
        for keys in self._choices(require, paired):
            unmet = [found for check in require for found in self._unmet(check, keys)]
            if closest is None or not unmet:
                broken = find_forbidden(
                    [self._with(check, keys) for check in require],
                    [self._with(check, keys) for check in forbid],
                )
                if closest is None or closest[0] or not broken:
                    closest = unmet, broken
            if closest == ([], []):
                break
        assert closest is not None
        return [*closest[0], *closest[1]]

    def _choices(self, require: Sequence[Require], paired: Keys) -> Iterator[Keys]:
        named = [(check, self._named(check) - paired.keys()) for check in require]
        options = {}
        for own in sorted(set[GeneratedId]().union(*(ids for _, ids in named)), key=repr):
            alone = [check for check, ids in named if ids == {own}]
            keys = sorted(self._final.generated.get(own[0], ()), key=lambda key: key != own[1])
            options[own] = [
                key
                for key in keys
                if not any(self._unmet(check, {**paired, own: key}) for check in alone)
            ]
        # The first choice explains a failure, so it holds whatever could be found.
        taken = {(own[0], keys[0]) for own, keys in options.items() if keys}
        likeliest = {own: keys[0] for own, keys in options.items() if keys}
        yield {**paired, **(likeliest if len(taken) == len(likeliest) else {})}
        for choice in product(*options.values()) if options else ():
            self._spend(1)
            if len({(own[0], key) for own, key in zip(options, choice, strict=True)}) == len(
                choice
            ):
                yield {**paired, **dict(zip(options, choice, strict=True))}

    def _unmet(self, check: Require, keys: Keys) -> list[Finding]:
        if keys:
            self._spend(len(written(self._final.tables[check.table])))
        return self._find_unmet(self._with(check, keys))

    def _named(self, check: Require) -> set[GeneratedId]:
        named: set[GeneratedId] = set()
        self._renamed(check, named.add)
        return named

    def _with(self, check: Check, keys: Keys) -> Check:
        return self._renamed(check, lambda own: keys.get(own, own[1])) if keys else check

    def _renamed(self, check: Check, new: Callable[[GeneratedId], Any]) -> Check:
        given = check.where | (check.fields if isinstance(check, Require) else check.unless)
        plain = {name: value for name, value in given.items() if not isinstance(value, Matcher)}

        def rename(field: str, value: Any) -> Any:
            if isinstance(value, Matcher):
                return value.with_values(partial(rename, field))
            # Another field may name the table that this one refers to.
            renamed = self._links.rename_field(check.table, plain | {field: value}, field, new)
            return type(value)(renamed) if isinstance(value, str) else renamed

        update: dict[str, Any] = {
            part: {field: rename(field, value) for field, value in values.items()}
            for part, values in vars(check).items()
            if isinstance(values, dict)
        }
        if isinstance(check, Require):
            update["others"] = [self._renamed(other, new) for other in check.others]
        return replace(check, **update)

    def _spend(self, rows: int) -> None:
        self._steps_left -= rows * _STEPS_PER_ROW
        if self._steps_left < 0:
            raise GradingLimitError("The checks name generated keys that cannot be told apart")
