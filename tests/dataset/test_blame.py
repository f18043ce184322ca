"""What each call wrote is learnt by a replay, which may fail but never changes a verdict."""

import json
import shutil
import socket
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from tests.dataset.support import HISTORY, HOLD, MINI, TWO_TICKETS, call, say
from tests.proxy.support import running_proxy
from thinkingbox_adapters.dataset import tracing
from thinkingbox_adapters.hosting import FORCE_STDIO_VARIABLE
from thinkingbox_adapters.hosting.sealed import SealedGroup
from thinkingbox_adapters.report.jsonl_run import JsonlRun
from thinkingbox_adapters.upstream.result_lines import to_line
from thinkingbox_env.records.verdict import Evidence
from thinkingbox_env.testing import play

RELEASED = Path(__file__).parents[1] / "release" / "format-1"
SERVER = "servers/desk_tools/desk_tools/mcp_desk.py"
SET_STATUS = '''"""Change a ticket's status."""'''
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
def replays(monkeypatch):
    """The groups of servers that have been opened for a replay."""
    groups, open_sealed = [], tracing.open_sealed

    def counting(*arguments):
        groups.append(open_sealed(*arguments))
        return groups[-1]

    monkeypatch.setattr(tracing, "open_sealed", counting)
    return groups


def edit_server(checkout, old, new):
    source = (checkout / SERVER).read_text()
    assert old in source
    (checkout / SERVER).write_text(source.replace(old, new))


def test_another_route_is_traced_and_so_is_its_stored_evidence():
    episode = played(TWO_TICKETS, ROUNDABOUT)
    assert marks(episode.verdict) == TRACED
    stored = Evidence(**json.loads(episode.evidence.model_dump_json()))
    assert tbe.load_task(TWO_TICKETS, MINI).grade(stored, None) == episode.verdict


def test_only_a_failure_is_replayed_and_the_reference_once(checkout, replays):
    task = tbe.load_task(HOLD, checkout)
    counts = []
    for actions in (task.reference, WRONG, WRONG):
        played(task, actions)
        counts.append(len(replays))
        replays.clear()
    assert counts == [0, 2, 1]


@pytest.mark.thorough
def test_nothing_is_replayed_after_an_episode_on_a_proxy(replays):
    with running_proxy() as (url, _):
        assert marks(played(HOLD, WRONG, proxy=url).verdict) == UNMARKED
    assert replays == []


@pytest.mark.thorough
def test_a_server_over_stdio_is_not_started_again(checkout, monkeypatch, tmp_path):
    log = tmp_path / "starts"
    edit_server(checkout, "UNHASHED = ", f"open({str(log)!r}, 'a').write('x')\nUNHASHED = ")
    monkeypatch.setenv(FORCE_STDIO_VARIABLE, "1")
    assert marks(played(HOLD, WRONG, checkout).verdict) == UNMARKED
    assert log.read_text() == "x"


@pytest.mark.thorough
def test_a_replay_repeats_no_outside_effect(checkout, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        effects = f"""
def _reach_out():
    import contextlib, socket, sqlite3, subprocess, uuid

    def path():
        return os.path.join({str(outside)!r}, uuid.uuid4().hex)

    for effect in (
        lambda: open(path(), "w").close(),
        lambda: os.mkdir(path()),
        lambda: sqlite3.connect(path()).execute("CREATE TABLE t (a)"),
        lambda: subprocess.run(["touch", path()]),
        lambda: os.system("touch " + path()),
        lambda: socket.create_connection({listener.getsockname()!r}).close(),
    ):
        open(__file__).close()
        with contextlib.suppress(OSError, sqlite3.Error):
            effect()


def _insert("""
        edit_server(checkout, "def _insert(", effects)
        for line in (SET_STATUS, "def init(config: dict) -> str:"):
            edit_server(checkout, line, f"{line}\n    _reach_out()")
        assert marks(played(HOLD, WRONG, checkout).verdict) == {"tickets": ("call_1", None, None)}
        assert len(list(outside.iterdir())) == 2 * 5
        listener.setblocking(False)
        for _ in range(2):
            listener.accept()[0].close()
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.thorough
def test_a_database_that_can_be_read_directly_is_not_asked_for_reports(checkout, monkeypatch):
    store = "class Store:\n    def to_state_dict(self):\n        return db\n\n\nstore = Store()\n"
    edit_server(checkout, "def _insert(", f"{store}\n\ndef _insert(")
    monkeypatch.setattr(SealedGroup, "effects", None)
    assert marks(played(TWO_TICKETS, ROUNDABOUT, checkout).verdict) == TRACED


def test_injected_faults_are_replayed_as_they_fell():
    lost = played(HOLD, tbe.load_task(HOLD, MINI).reference, faults="timeout_before=1").verdict
    assert marks(lost) == {"tickets": (None, 1, "call_1")}
    landed = played(HOLD, WRONG, faults="timeout_after=1").verdict
    assert marks(landed) == {"tickets": ("call_1", None, None)}


def test_a_call_of_the_history_is_not_blamed():
    episode = played(HISTORY, [])
    assert [finding.call_id for finding in episode.verdict.findings] == [None]


@pytest.mark.thorough
@pytest.mark.parametrize("mishap", ["os._exit(3)", "status = 'other'"])
def test_a_replay_that_goes_otherwise_marks_nothing(checkout, tmp_path, mishap):
    seen = str(tmp_path / "seen")
    once = f"""
    if status == "solved":
        if os.path.exists({seen!r}):
            {mishap}
        else:
            open({seen!r}, "w").close()"""
    edit_server(checkout, SET_STATUS, SET_STATUS + once)
    verdict, usual = played(HOLD, WRONG, checkout).verdict, played(HOLD, WRONG).verdict
    assert marks(verdict) == UNMARKED
    assert verdict.updated(findings=()) == usual.updated(findings=())


@pytest.mark.thorough
def test_a_server_that_cannot_start_sealed_is_tried_once(checkout, tmp_path, caplog):
    line = "def init(config: dict) -> str:"
    edit_server(checkout, line, f"{line}\n    open({str(tmp_path / 'log')!r}, 'a').close()")
    task = tbe.load_task(HOLD, checkout)
    assert [marks(played(task, WRONG).verdict) for _ in range(2)] == [UNMARKED] * 2
    assert caplog.text.count("could not be traced") == 1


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
    export = tmp_path / "results.jsonl"
    lines = "\n".join(json.dumps(to_line(each)) for each in run.episodes())
    # That release's exports had no such flag.
    export.write_text(lines.replace('"is_guess": true', '"is_guess": false'))
    for episodes in (run.episodes(), run.summaries(), JsonlRun(export).episodes()):
        named = [f for each in episodes for f in each.verdict.findings if f.call_id]
        assert named
        assert all(finding.is_guess and finding.blamed_call is None for finding in named)
