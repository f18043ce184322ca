"""How two runs differ in ways that their scores should not be blamed for."""

from collections.abc import Iterator

from thinkingbox_env.options import EpisodeOptions
from thinkingbox_env.records.manifest import Manifest, name_some, setting_changes
from thinkingbox_env.scores.wording import percent


def mismatches(a: Manifest, b: Manifest, names: tuple[str, str]) -> Iterator[str]:
    if a.settings and b.settings:
        # An option that is newer than a run had its default there.
        old, new = (EpisodeOptions().recorded() | run.settings | {"agent": None} for run in (a, b))
        moved = [f"{n} changed" for n in a.changed_attributes(b) if not n.startswith("agent.")]
        if changes := [*setting_changes(old, new), *moved]:
            yield f"The settings differ beyond the agent: {'; '.join(changes)}."
        faults = injected_faults(a), injected_faults(b)
        if faults[0] != faults[1]:
            each = (f"{name} had {met or 'none'}" for name, met in zip(names, faults, strict=True))
            yield f"The injected faults differ: {', and '.join(each)}."
    prints = {t: {a.tasks[t].fingerprint, b.tasks[t].fingerprint} for t in a.tasks if t in b.tasks}
    edited = [task for task, found in prints.items() if len(found - {""}) > 1]
    if edited := edited + a.edited_helpers(b):
        yield f"Tasks or their tools differ between the runs: {name_some(edited)}."


def injected_faults(run: Manifest) -> str | None:
    """Those that the run asked for. A task's own are part of its fingerprint."""
    plan = run.settings.get("faults") or {}
    rates = [f"{kind} {percent(r)}" for kind, r in sorted(plan.get("rates", {}).items()) if r]
    tools = "" if plan.get("tools", "*") == "*" else f" of {plan['tools']}"
    return f"faults on calls{tools} ({', '.join(rates)})" if rates else None
