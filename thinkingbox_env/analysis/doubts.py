"""What a reader of a comparison must know about its runs."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from thinkingbox_env.analysis.pairing import Entrant
from thinkingbox_env.records.manifest import name_some
from thinkingbox_env.scores import wording
from thinkingbox_env.scores.mismatches import mismatches
from thinkingbox_env.scores.summary import replaced_attempts, user_faults_in
from thinkingbox_env.scores.wording import counted, percent

HIDDEN_CHANGE = (
    "Some episodes failed in one run and are ungraded in the other, which may hide a change. "
    "Grade both runs with tbenv regrade."
)


def about_two(a: Entrant, b: Entrant) -> Iterator[str]:
    for name, run, other in (("A", a, b), ("B", b, a)):
        yield from _about_one(name, run, [other])
        if own := [task for task in run.manifest.tasks if task not in other.manifest.tasks]:
            yield f"Tasks that only {name} has are left out: {name_some(own)}."
    shared = a.results.keys() & b.results.keys()
    # What both lack alike favours neither.
    if any("error" in (pair := {a.results[k], b.results[k]}) and len(pair) > 1 for k in shared):
        yield from _without_results({"A": a, "B": b}, {task for task, _ in shared})
    yield from mismatches(a.manifest, b.manifest, ("A", "B"))
    if (ours := a.manifest.repeat) != (theirs := b.manifest.repeat):
        yield f"The repeats differ, {ours} and {theirs}. Only those in both are paired."


def about_many(runs: Sequence[Entrant], tasks: Collection[str]) -> Iterator[str]:
    every = {task for run in runs for task in run.manifest.tasks}
    if left_out := sorted(every.difference(tasks)):
        yield f"Tasks that not every run played are left out: {name_some(left_out)}."
    for run in runs:
        yield from _about_one(run.name, run, [each for each in runs if each is not run])
    yield from _without_results({run.name: run for run in runs}, tasks)
    first, *others = runs
    for run in others:
        for text in mismatches(first.manifest, run.manifest, (first.name, run.name)):
            yield f"From {first.name} to {run.name}: {text}"
    if len(repeats := sorted({run.manifest.repeat for run in runs})) > 1:
        yield (
            f"The repeats differ, from {repeats[0]} to {repeats[-1]}. A test pairs only those "
            "that both of its runs have."
        )


def _without_results(runs: Mapping[str, Entrant], tasks: Collection[str]) -> Iterator[str]:
    lacking = Counter(
        name
        for name, run in runs.items()
        for e in run.episodes
        if e.task in tasks and not e.verdict.is_result
    )
    if lacking:
        yield (
            "Episodes with an error or no grade count as not passed in the scores, and are left "
            f"out of the tests: {', '.join(f'{n:,} of {name}' for name, n in lacking.items())}. "
            "Resume or regrade before you choose."
        )


def _about_one(name: str, run: Entrant, others: Sequence[Entrant]) -> Iterator[str]:
    manifest, episodes = run.manifest, len(run.episodes)
    if manifest.harness_check:
        yield f"{name} is a harness check, not a model score."
    if not manifest.settings:
        yield f"{name} does not record its settings, so they could not be compared."
    if manifest.stopped:
        yield f"{name} stopped early: {manifest.stopped}"
    if found := manifest.decision:
        doubt = ""
        if not any(map(run.has_baseline, others)):
            doubt = " That baseline is not among these runs, or its verdicts have changed since."
        elif not found.is_settled:
            doubt = " The test here is for a single look, and asks for less."
        yield f"{name}, by --until-decided: {wording.decision(found)[0]}{doubt}"
    if manifest.unplayed_resets:
        yield f"{name} has {counted(manifest.unplayed_resets, 'reset')} that took no step."
    if not manifest.served and episodes < (planned := len(manifest.tasks) * manifest.repeat):
        yield f"{name} is unfinished: it has {episodes:,} of {planned:,} episodes."
    if replaced := replaced_attempts(run.replaced):
        causes = name_some([f"{cause} ({count:,})" for cause, count in replaced.items()])
        total = sum(replaced.values())
        yield f"Attempts that {name} replaced after an error: {total:,}. Causes: {causes}."
    if (faults := user_faults_in(run.episodes)) and faults.flagged:
        labelled = f" ({faults.by_judge:,} model-labelled)" if faults.by_judge else ""
        rest = "That leaves none to score."
        if faults.unflagged_tasks:
            rest = (
                f"Without them its pass@1 is {percent(faults.unflagged_pass_at_1)}, over "
                f"{counted(faults.unflagged_tasks, 'task')}."
            )
        yield (
            f"In {faults.flagged:,} of {name}'s {counted(episodes, 'episode')}{labelled}, the "
            f"simulated user may have left its brief. They count here. {rest}"
        )
