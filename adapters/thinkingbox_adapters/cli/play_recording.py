"""`tbenv play --save`"""

from contextlib import suppress
from pathlib import Path

from thinkingbox_adapters.cli.output import print_note
from thinkingbox_adapters.cli.play_session import PlaySession
from thinkingbox_adapters.cli.play_start import Start
from thinkingbox_adapters.cli.saving import save
from thinkingbox_adapters.scaffold.chat_transcript import ChatTranscript
from thinkingbox_adapters.scaffold.drafts import MOST_STEPS, Target, source_task, workflow
from thinkingbox_adapters.scaffold.recording import Recording
from thinkingbox_adapters.scaffold.task_text import task_text
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.errors import UsageError
from thinkingbox_env.workflows.task import WorkflowTask


def record(
    start: Start,
    file: Path,
    task: str | None,
    stored: Path | None,
    repeat: int | None,
    steps: int | None,
    request: str | None,
    domain: str | None,
) -> None:
    target = Target.at(file, may_be_draft=not (stored or request or start.flags.seed))
    if task and not stored and target.draft and not target.is_file_of(task):
        raise UsageError(f"{file} exists, and is never overwritten. Name a new file.")
    transcript = ChatTranscript.read(stored) if stored else None
    if transcript:
        source = target.task(target.folder(start.dataset, domain), transcript.request)
        if start.flags.user not in (None, "manual"):
            raise UsageError("After a transcript, you play the user too. Leave out --user.")
        opened = start.of(source, user="manual", max_steps=MOST_STEPS)
    elif stored:
        opened = start.of_stored(stored, task, repeat, steps)
    elif task and not target.draft:
        opened = start.of(source_task(task, start.dataset or target.home_of(task)))
    else:
        folder = target.folder(start.dataset, domain)
        source = target.task(folder, None if target.draft else request or _asked_request())
        has_user = bool(source.user_brief.facts or source.user_brief.replies)
        opened = start.of(source, user=None if has_user else "manual", max_steps=MOST_STEPS)
    with opened as episode:
        source = workflow(episode.task)
        if transcript:
            transcript.play(episode, max(transcript.steps - 1, 0) if steps is None else steps)
        _play(episode, source)
    kept = transcript.unmatched if transcript else ()
    recorded = Recording(source, episode.messages, episode.opening.now, episode.verdict, kept)
    recorded.notes += transcript.notes if transcript else ()
    save(target, recorded)


def _play(episode: Episode, source: WorkflowTask) -> None:
    """What was typed is kept even if a tool broke, since the file can be mended."""
    try:
        verdict = PlaySession(episode).run(shows_verdict=False)
    except KeyboardInterrupt:
        so_far = Recording(source, episode.messages).answer({}, may_replay=False)
        print_note(f"\nNo file was written. The recording so far:\n{task_text(so_far)}", "yellow")
        raise
    if not episode.messages[len(episode.opening.instructions) + 1 :]:
        raise UsageError("Nothing was called or said, so no task was written.")
    if verdict.outcome == "error":
        print_note(f"The episode ended in an error: {verdict.error}", "red")


def _asked_request() -> str:
    with suppress(EOFError):
        if request := input("The user's request> ").strip():
            return request
    raise UsageError("A task needs a request. Give it with --request TEXT.")
