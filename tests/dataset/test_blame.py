"""What each call wrote is learnt by a replay, which may fail but never changes a verdict."""

import json
import shutil
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from benchmarks.blame import sweep
from tests.dataset.support import HISTORY, HOLD, MINI, TWO_TICKETS, call, say
from tests.proxy.support import running_proxy
from thinkingbox_adapters.dataset import session
from thinkingbox_adapters.hosting import FORCE_STDIO_VARIABLE
from thinkingbox_adapters.hosting.config import RemoteConfig
from thinkingbox_adapters.report.jsonl_run import JsonlRun
from thinkingbox_adapters.upstream.result_lines import to_line
from thinkingbox_env.records.verdict import Evidence
from thinkingbox_env.testing import play

RELEASED = Path(__file__).parents[1] / "release" / "format-1"
SERVER = "servers/desk_tools/desk_tools/mcp_desk.py"
WRONG = [call("set_status", ticket_id="2", status="solved"), call("list_tickets")]
# The other order, other words, a wrong kind of note, and the last note refused.
ROUNDABOUT = [
    call("create_ticket", customer="di", subject="Mine"),
    call("create_ticket", customer="cy", subject="Mine too"),
    call("add_note", ticket_id=4, kind="phone"),
    call("set_status", ticket_id="1", status="hold"),
    call("add_note", kind="email"),
]


def played(task, actions, dataset=MINI, **options):
    return play(task, [*actions, say()], dataset=dataset, user="none", **options)


def marks(verdict):
    assert verdict.outcome == "fail", verdict.error
    return {f.table: (f.call_id, f.reference_step, f.attempt_id) for f in verdict.findings}


TRACED = {"tickets": ("call_4", None, None), "notes": (None, 4, "call_5")}
UNMARKED = {"tickets": (None, None, None)}


@pytest.fixture
def opened(monkeypatch):
    """The groups of servers that have been opened."""
    groups, open_group = [], session.open_group

    def counting(*arguments, **options):
        groups.append(open_group(*arguments, **options))
        return groups[-1]

    monkeypatch.setattr(session, "open_group", counting)
    return groups


def edit_server(checkout, old, new):
    source = (checkout / SERVER).read_text()
    assert old in source
    (checkout / SERVER).write_text(source.replace(old, new))


def test_another_route_is_traced_and_grading_it_again_needs_no_server(opened):
    episode = played(TWO_TICKETS, ROUNDABOUT)
    assert marks(episode.verdict) == TRACED
    stored = json.loads(episode.evidence.model_dump_json())
    stored["state"]["session_id"] = "of another process"
    opened.clear()
    assert episode.task.grade(Evidence(**stored), None) == episode.verdict
    assert opened == []


def test_only_a_failure_is_replayed_and_the_reference_once(checkout, opened):
    task = tbe.load_task(HOLD, checkout)
    counts = []
    for actions in (task.reference, WRONG, WRONG):
        played(task, actions)
        counts.append(len(opened))
        opened.clear()
    assert counts == [1, 3, 2]


def test_a_proxy_with_one_place_is_enough():
    with running_proxy("--max-sessions", "1") as (url, _):
        task = tbe.load_task(TWO_TICKETS, MINI)
        assert marks(played(task, ROUNDABOUT, proxy=url).verdict) == TRACED


@pytest.mark.thorough
def test_servers_over_stdio_are_traced(monkeypatch):
    monkeypatch.setenv(FORCE_STDIO_VARIABLE, "1")
    assert marks(played(TWO_TICKETS, ROUNDABOUT).verdict) == TRACED


def test_a_database_that_can_be_read_directly_is_not_asked_for_reports(checkout, tmp_path):
    log = tmp_path / "reports"
    store = "class Store:\n    def to_state_dict(self):\n        return db\n\n\nstore = Store()\n"
    edit_server(checkout, "def _insert(", f"{store}\n\ndef _insert(")
    noting = f"def effects() -> str:\n    print(file=open({str(log)!r}, 'a'), flush=True)"
    edit_server(checkout, "def effects() -> str:", noting)
    assert marks(played(TWO_TICKETS, ROUNDABOUT, checkout).verdict) == TRACED
    assert log.read_text() == "\n"


def test_injected_faults_are_replayed_as_they_fell():
    lost = played(HOLD, tbe.load_task(HOLD, MINI).reference, faults="timeout_before=1").verdict
    assert marks(lost) == {"tickets": (None, 1, "call_1")}
    landed = played(HOLD, WRONG, faults="timeout_after=1").verdict
    assert marks(landed) == {"tickets": ("call_1", None, None)}


def test_a_call_of_the_history_is_not_blamed():
    episode = played(HISTORY, [])
    assert [finding.call_id for finding in episode.verdict.findings] == [None]


@pytest.mark.parametrize("mishap", ["os._exit(3)", "status = 'other'"])
def test_a_replay_that_goes_otherwise_marks_nothing(checkout, tmp_path, mishap):
    seen = str(tmp_path / "seen")
    once = f"""
    if status == "solved":
        if os.path.exists({seen!r}):
            {mishap}
        open({seen!r}, "w").close()"""
    docstring = '''"""Change a ticket's status."""'''
    edit_server(checkout, docstring, docstring + once)
    verdict, usual = played(HOLD, WRONG, checkout).verdict, played(HOLD, WRONG).verdict
    assert marks(verdict) == UNMARKED
    assert verdict.updated(findings=()) == usual.updated(findings=())


def test_nothing_is_replayed_where_the_checkout_names_a_remote_server(checkout, opened):
    (checkout / "servers" / "servers.yaml").write_text(
        "servers: {desk: {endpoint: 'http://127.0.0.1:1/never-reached'}}"
    )
    task = tbe.load_task(HOLD, checkout)
    assert isinstance(task._world.servers.configs["desk"], RemoteConfig)
    with running_proxy() as (url, _):
        assert marks(played(task, WRONG, proxy=url).verdict) == UNMARKED
    assert len(opened) == 1


def test_an_export_keeps_its_marks_and_an_imported_file_gets_none(tmp_path):
    episode = played(HOLD, WRONG)
    ours = to_line(episode.record())
    theirs = {**ours, "metadata": {}, "test_context": {"effects": episode.state()["effects"]}}
    for line, expected in ((ours, "call_1"), (theirs, None)):
        (tmp_path / "results.jsonl").write_text(json.dumps(line))
        (read,) = JsonlRun(tmp_path / "results.jsonl").episodes()
        (finding,) = read.verdict.findings
        assert (finding.field, finding.call_id, finding.blamed_call) == ("status", *[expected] * 2)


def test_what_the_first_release_blamed_is_kept_but_not_known(tmp_path):
    run = tbe.open_run(shutil.copytree(RELEASED / "run", tmp_path / "run"))
    for episodes in (run.episodes(), run.summaries(), JsonlRun(RELEASED / "verdicts.jsonl").episodes()):
        named = [f for each in episodes for f in each.verdict.findings if f.call_id]
        assert named
        assert all(finding.is_guess and finding.blamed_call is None for finding in named)


def test_slips_in_the_benchmark_are_traced(benchmark_checkout):
    tasks = tbe.load_tasks(benchmark_checkout)[::25]
    failed = [trial for trial in sweep(tasks, each_kind=1) if trial.findings]
    assert [trial for trial in failed if trial.blames_right_call] == []
    assert sum(trial.is_traced for trial in failed) >= 0.98 * len(failed) > 100
