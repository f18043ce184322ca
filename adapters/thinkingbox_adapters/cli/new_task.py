"""`tbenv new --from`"""

from pathlib import Path

from thinkingbox_adapters.cli.output import print_note
from thinkingbox_adapters.cli.picking import pick_episode
from thinkingbox_adapters.cli.saving import save
from thinkingbox_adapters.report import open_results
from thinkingbox_adapters.scaffold.chat_transcript import ChatTranscript
from thinkingbox_adapters.scaffold.drafts import MOST_STEPS, Target, workflow
from thinkingbox_adapters.scaffold.recording import Recording
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.errors import UsageError
from thinkingbox_env.runs.replay import task_of
from thinkingbox_env.workflows.folders import DOMAIN_FILE


def create_task(
    place: Path,
    origin: Path,
    task: str | None,
    repeat: int | None,
    dataset: Path | None,
    domain: str | None,
) -> None:
    if transcript := ChatTranscript.read(origin):
        if task is not None or repeat is not None:
            raise UsageError("--task and --repeat pick an episode of a run, and this is none.")
        _from_transcript(_target(place, origin.stem), transcript, dataset, domain)
        return
    run = open_results(origin)
    record = pick_episode(run, task, repeat)
    if not record.messages:
        raise UsageError(f"That episode of {record.task} has no transcript: {record.verdict.error}")
    target = _target(place, f"{record.task.rpartition('/')[2]}-repeat-{record.repeat}")
    source = workflow(task_of(record, dataset or run.manifest.tasks[record.task].dataset))
    if source.query not in (each.content for each in record.messages if each.role == "user"):
        raise UsageError(f"The request of {record.task} has been edited since the run.")
    print_note(f"From {record.task}, repeat {record.repeat}: {record.verdict.outcome}.", "bold")
    is_right = record.verdict.outcome in ("pass", "ungraded")
    save(target, Recording(source, record.messages, record.now), is_failure=not is_right)


def _from_transcript(
    target: Target, transcript: ChatTranscript, dataset: Path | None, domain: str | None
) -> None:
    source = target.task(target.folder(dataset, domain), transcript.request)
    settings = EpisodeSettings.from_options(user="manual", max_steps=MOST_STEPS)
    with open_episode(source, settings) as episode:
        transcript.play(episode)
    recorded = Recording(source, episode.messages, kept_calls=transcript.unmatched)
    recorded.notes += transcript.notes
    recorded.notes.append(
        "The reference is what the agent did. If that was wrong, correct it in the file, or take "
        f"over before the mistake: tbenv play --from {transcript.path} --steps N --save FILE"
    )
    save(target, recorded)


def _target(place: Path, name: str) -> Target:
    """A domain's folder stands for a file among its tasks."""
    is_domain = (place.expanduser() / DOMAIN_FILE).is_file()
    return Target.at(place / "tasks" / f"{name}.yaml" if is_domain else place, may_be_draft=False)
