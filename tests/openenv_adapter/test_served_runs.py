import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP, say, task_from, write_task
from tests.openenv_adapter.support import CREDIT, LATE, RIGHT, WRONG, connect, play, tbenv
from tests.runner.support import SUBSCRIBE
from thinkingbox_adapters.report import open_results, write_html, write_jsonl

RELEASED_LOG = Path(__file__).parents[1] / "release/format-1/verdicts.jsonl"


def outcomes(run):
    return [(each.repeat, each.verdict.outcome) for each in run.summaries()]


def test_repeats_are_numbered_as_they_come_and_go_on_after_a_restart(tmp_path):
    shop, out = write_task(tmp_path, SUBSCRIBE, "other"), tmp_path / "run"
    shutil.copy(SHOP / "tasks/late.yaml", shop / "tasks")
    for trajectories in ([RIGHT, WRONG], [RIGHT]):
        with tbe.serve_openenv(shop, out=out, name="v1", metadata={"m": 1}) as server:
            for actions in trajectories:
                play(server, LATE, actions)
    run = tbe.open_run(out)
    assert outcomes(run) == [(0, "pass"), (1, "fail"), (2, "pass")]
    summary = run.summary()
    assert (summary.name, summary.complete, summary.tasks) == ("v1", True, 1)
    assert summary.unplayed_tasks == 1
    baseline = tbe.evaluate("reference", tbe.load_task(LATE, SHOP), 3)
    assert tbe.compare(baseline, run).pairs == 3
    write_html(run, tmp_path / "report.html")
    assert "no client played" in (tmp_path / "report.html").read_text()


def test_a_clients_name_for_an_episode_is_kept(tmp_path):
    paths = {"out": tmp_path / "run", "verdicts": tmp_path / "log.jsonl"}
    with tbe.serve_openenv(SHOP, **paths) as server:
        play(server, LATE, WRONG, episode_id="mine")
    with (tmp_path / "export.jsonl").open("w") as file:
        write_jsonl(tbe.open_run(paths["out"]), file)
    for path in (*paths.values(), tmp_path / "export.jsonl"):
        assert list(open_results(path).to_frame()["episode_id"]) == ["mine"]


def test_what_would_mix_two_runs_is_refused(tmp_path):
    task = tbe.load_task(LATE, SHOP)
    tbe.serve_openenv(SHOP, out=tmp_path / "served", metadata={"m": 1}).close()
    tbe.evaluate("idle", task, out=tmp_path / "planned")
    for options, cause in (
        ({"out": tmp_path / "served", "metadata": {"m": 2}}, "metadata.m was 1"),
        ({"out": tmp_path / "served", "metadata": {"m": 1}, "faults": 0.1}, "faults was None"),
        ({"out": tmp_path / "planned"}, "was not served"),
        ({"name": "v1"}, "Add --out"),
    ):
        with pytest.raises(tbe.UsageError, match=cause):
            tbe.serve_openenv(SHOP, **options)
    with pytest.raises(tbe.UsageError, match="cannot be resumed"):
        tbe.evaluate("idle", task, out=tmp_path / "served")


@pytest.mark.parametrize("kept_in", ["run", "log.jsonl"])
def test_a_left_episode_is_not_passed_and_a_bare_reset_is_none(tmp_path, kept_in):
    paths = {"out": tmp_path / "run", "verdicts": tmp_path / "log.jsonl"}
    with tbe.serve_openenv(SHOP, **paths) as server, connect(server) as env:
        for actions in ([], RIGHT, [CREDIT], RIGHT[:-1], []):
            env.reset(LATE)
            for action in actions:
                env.step(action)
    run = open_results(tmp_path / kept_in)
    summary = run.summary()
    assert outcomes(run) == [(0, "pass"), (1, "error"), (2, "error")]
    assert (summary.unplayed_resets, summary.agent_errors, summary.complete) == (2, 2, True)
    assert summary.pass_at_1 == pytest.approx(1 / 3)
    assert {found.kind for found in run.episode(LATE, 1).verdict.findings} == {"missing_effect"}


def test_a_bare_reset_uses_up_no_repeats_faults(tmp_path):
    with tbe.serve_openenv(SHOP, out=tmp_path) as server, connect(server) as env:
        for actions, seed in (([], None), (RIGHT, None), ([], 0), ([], None), (RIGHT, None)):
            env.reset(LATE, seed=seed)
            for action in actions:
                env.step(action)
    runs = tbe.open_run(tmp_path), tbe.evaluate("idle", tbe.load_task(LATE, SHOP), 2)
    served, planned = ([each.fault_seed for each in run.episodes()] for run in runs)
    assert served == planned


def test_an_episode_that_the_servers_stop_cuts_short_is_not_the_agents_doing(tmp_path):
    server = tbe.serve_openenv(SHOP, out=tmp_path)
    with connect(server) as env:
        env.reset(LATE)
        env.step(CREDIT)
        server.close()
    verdict = tbe.open_run(tmp_path).episode(LATE).verdict
    assert (verdict.agent_error, verdict.error.endswith("the server stopped.")) == (False, True)


def test_a_served_run_counts_its_users_tokens_and_can_be_regraded(tmp_path):
    task = task_from(
        tmp_path, "query: Hi\nreference: [subscribe: {email: a@b.c}]\nrubrics: [Polite?]"
    )

    def user(dialogue, brief):
        tbe.report_usage(7, 1, role="user")
        return "Yes."

    with tbe.serve_openenv(task.dataset, task=task.id, user=user, out=tmp_path / "run") as server:
        play(server, task.id, [say("Sure?"), *task.reference, say("Done. <DONE>")], seed=4)
    summary = tbe.regrade(tmp_path / "run", lambda *_: True).summary()
    assert (summary.passed, summary.tokens_by_role["user"].input) == (1, 7)


def test_a_log_of_the_first_release_reads_as_a_run():
    run = open_results(RELEASED_LOG)
    summary = run.summary()
    assert outcomes(run) == [(0, "pass"), (1, "fail"), (2, "error")]
    assert (summary.agent_errors, summary.unplayed_resets, summary.complete) == (1, 1, True)
    assert run.replay("retail/late-delivery", 1).episode.verdict.findings


def test_several_mcp_servers_add_to_one_run(tmp_path):
    def visit(calls):
        hello = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "t", "version": "1"},
        }
        requests = [("initialize", hello), ("tools/list", {})]
        requests += [
            ("tools/call", {"name": c["tool_name"], "arguments": c["arguments"]}) for c in calls
        ]
        command = tbenv("mcp", LATE, "--dataset", SHOP, "--out", tmp_path)
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as server:
            for method, params in requests:
                frame = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
                print(json.dumps(frame), file=server.stdin, flush=True)
                assert "result" in json.loads(server.stdout.readline())

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(visit, [RIGHT[:-1], WRONG[:-1], []]))
    run = tbe.open_run(tmp_path)
    assert [episode.repeat for episode in run.summaries()] == [0, 1]
    assert (run.summary().passed, run.summary().unplayed_resets) == (1, 1)
