"""What `tbenv play --save` and `tbenv new --from` share: episodes in, a task file out."""

import shlex
from pathlib import Path

import typer

from thinkingbox_adapters.cli.output import console, plain, print_note
from thinkingbox_adapters.scaffold import recording
from thinkingbox_adapters.scaffold.drafts import Target
from thinkingbox_adapters.scaffold.recording import Recording


def save(target: Target, recorded: Recording, is_failure: bool = False) -> None:
    """Exits with 1 if the task, once written, needs mending."""
    if target.draft is not None:
        parts = recording.added_parts(target.draft, recorded)
    else:
        parts = recorded.as_failure() if is_failure else recorded.as_right()
    text = recording.store(target, parts)
    screen = console()
    screen.print(plain(f"{'Added to' if target.draft else 'Wrote'} {target.path}:", "bold"))
    screen.print(plain(text), soft_wrap=True)
    for note in recorded.notes:
        print_note(note, "yellow")
    if problem := recording.try_out(target, recorded.source):
        hint = " Are its records missing? Add them under `patch`." if recorded.kept_calls else ""
        print_note(f"The task needs mending: {problem}{hint}", "red")
        raise typer.Exit(1)
    if (home := target.home) is None:
        print_note("Its reference passes. To run it, put it in the domain's tasks/ folder.", "dim")
        return
    chosen = ["--dataset", _shortest(home), "--task", f"{home.name}/{target.path.stem}"]
    print_note(f"Its reference passes. Next: tbenv audit {shlex.join(chosen)}", "dim")


def _shortest(folder: Path) -> str:
    return str(folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder)
