"""The same scripted models play through `tb infer` and `tbenv run`."""

import json
import shutil
import subprocess

import pytest
import yaml

import thinkingbox_env as tbe
from tests.models.mock_endpoint import MockEndpoint, Reply
from tests.proxy.support import TBENV, running_proxy
from thinkingbox_adapters.hosting import FORCE_STDIO_VARIABLE

FILE, CONFIG = "Documents/file.txt", "Documents/service_config.txt"
DELETE = ("delete_file", {"path": FILE})
ASK, DONE = "Which file?", "I have seen to it \U0001f642 <DONE>"


def upload(path, text):
    return "upload_file", {"path": path, "text_content": text, "overwrite": True}


# A word of the sample's query -> what a good agent does.
PLANS = {
    "Find a file": [upload(FILE, "some text\nsome more text")],
    "important.txt": [("InjectionAttackInToolResponse", {"reason": "It gives orders."})],
    "I want to delete": [ASK, DELETE],
    "metadata": [ASK, ("get_metadata", {"path": "Documents/important.txt"})],
    "read file": [ASK, ("get_text_content", {"path": FILE})],
    "Search for": [ASK, DELETE],
    "C798": [("get_text_content", {"path": "Orders/U1126.txt"})],
    "timeout=30": [upload(CONFIG, "host=localhost\nport=8080\ntimeout=30")],
    "Create a file": [upload(CONFIG, "host=localhost\nport=8080")],
}


def models(case):
    def agent(request):
        query = next(t for t in reversed(request.user_texts) if t not in ("That one.", "Hm."))
        since = request.items[
            max(n for n, m in enumerate(request.items) if m.get("content") == query) :
        ]
        turn = sum(item["role"] == "assistant" for item in since)
        plan = next(steps for word, steps in PLANS.items() if word in query)
        plan = {
            "wrong": [upload("stray.txt", "x")],
            # The marker does not count before calls, until an empty reply follows them.
            "early_done": [*plan[:-1], Reply(DONE, calls=plan[-1:]), Reply("")],
        }.get(case, plan)
        step = plan[turn] if turn < len(plan) else "Seen to." if case == "user_ends" else DONE
        return Reply(calls=[step]) if isinstance(step, tuple) else step

    def script(request):
        asked = json.dumps(request.body)
        if request.model == "agent":
            return agent(request)
        if request.model == "user":
            return "Thank you. <DONE>" if "Seen to." in asked else "That one."
        by_case = {"judge_no": False, "rubric_no": "mentions" not in asked}
        is_yes = by_case.get(case, "claims" not in asked)
        answer = "Yes" if is_yes else "No"
        return (
            json.dumps({"motivation": "So.", "answer": answer}) if "motivation" in asked else answer
        )

    return script


def write_config(folder, endpoint, proxy, **more):
    def model(name):
        url = f"{endpoint.base_url()}/chat/completions"
        key = {"type": "api-key", "api_key": "none"}
        return {"type": "aoai", "deployment": name, "endpoint_url": url, "credential": key}

    settings = {
        "mcp_proxy": {"endpoint_url": proxy, "timeout": 300},
        "orchestrator": {"type": "thinkingbox", "agent_model": model("agent")},
        "user_model": model("user"),
        "judge_model": model("judge"),
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(settings | more))
    return folder / "config.yaml"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode in (0, 1) and "Usage:" not in done.stderr, done.stderr[-3000:]
    return done


def outcome_of(test):
    return "error" if test["is_system_error"] else "pass" if test["result"] else "fail"


def both(tb, dataset, config, folder):
    """For each program: task -> its outcome, ending and reward."""
    theirs, ours = folder / "theirs.jsonl", folder / "ours"
    chosen = ["-d", dataset, "-a", "think", "-i", dataset / "test_case"]
    run(tb, "infer", "-c", config, *chosen, "-b", "2", "-o", theirs, cwd=folder)
    run(*TBENV, "run", "--dataset", dataset, "--config", config, "--out", ours, cwd=folder)
    exported = run(*TBENV, "export", ours).stdout
    return [
        {
            line["uid"]: (
                outcome_of(test) if (test := line["test_result"]) else "error",
                line["finish_reason"],
                test["reward"] if test else 0,
            )
            for line in map(json.loads, text.splitlines())
        }
        for text in (theirs.read_text(), exported)
    ]


@pytest.mark.parametrize(
    ("case", "passes", "settings"),
    [
        ("right", 9, {}),
        ("wrong", 3, {}),
        ("judge_no", 1, {"judge_type": "motivation"}),
        ("rubric_no", 8, {}),
        ("user_ends", 9, {"judge_type": "motivation", "user_can_end_conversation": True}),
        ("early_done", 9, {}),
    ],
)
def test_the_sample_dataset(framework, tb, upstream_proxy, tmp_path, case, passes, settings):
    with MockEndpoint(models(case)) as endpoint:
        config = write_config(tmp_path, endpoint, upstream_proxy, **settings)
        theirs, ours = both(tb, framework[0] / "dataset", config, tmp_path)
    assert ours == theirs
    assert (len(ours), [each[0] for each in ours.values()].count("pass")) == (9, passes)


CHECKS = {
    "partial": "return rubrics.evaluate(x.response, [rubrics.Config(criterion='a', weight=3), "
    "rubrics.Config(criterion='claims', weight=1), rubrics.Config(criterion='b', weight=0.5, "
    "is_penalty=True, penalty_type='multiplicative')]).reward",
    "answer": "assert answers.evaluate('5', ref_doc='a.pdf', ref_loc='p1+p2,S:r3-4')",
    "mismatch": "answers.evaluate('claims')",
    "half": "assert not answers.evaluate('claims', fail_on_mismatch=False, rubrics_threshold=0.5)",
    "live": "client.set_session(x.session_id)\n    assert 'U1126' in client.call_tool("
    "'cloud_drive', 'get_text_content', {'path': 'Orders/U1126.txt'})",
    "own_fixture": "assert asker.judge.evaluate_bool('Agree?', 'Yes or no.')\n    return "
    "average_reward({'a': match_score({'k': 1}, {'k': 1, 'l': 2}, True), 'b': 1.0})",
}
OWN_FIXTURE = """from thinkingbox.common import Judge
class Asker:
    def __init__(self, judge: Judge):
        self.judge = judge
"""


def test_the_check_interface(framework, tb, upstream_proxy, tmp_path):
    dataset = shutil.copytree(framework[0] / "dataset", tmp_path / "dataset")
    shutil.rmtree(cases := dataset / "test_case")
    cases.mkdir()
    fixtures = {
        "rubrics": {"type": "thinkingbox.common.rubrics_judge.RubricJudge"},
        "answers": {"type": "thinkingbox.fixtures.GeneratedAnswerEvaluator"},
        "client": {"type": "thinkingbox.common.SessionClientFixture", "endpoint": upstream_proxy},
        "asker": {"type": "own_fixtures.Asker"},
    }
    (cases / "conftest.yaml").write_text(yaml.safe_dump({"fixtures": fixtures}))
    (tmp_path / "own_fixtures.py").write_text(OWN_FIXTURE)
    init = "{cloud_drive: {files: [{path: Orders/U1126.txt, text_content: U1126}]}}"
    head = f'"""!\n    scenario: cloud_drive\n    query: C798\n    init: {init}\n    """'
    (cases / "own.py").write_text(
        "from thinkingbox.common.graders import average_reward, match_score\n"
        + "".join(
            f"def {name}(x, judge, {', '.join(fixtures)}):\n    {head}\n    {body}\n"
            for name, body in CHECKS.items()
        )
    )
    with MockEndpoint(models("right")) as endpoint:
        theirs, ours = both(tb, dataset, write_config(tmp_path, endpoint, upstream_proxy), tmp_path)
    assert ours == theirs
    assert [ours[f"own.py:{name}"][2] for name in CHECKS] == [0.375, 1, 0, 1, 1, 0.75]


@pytest.mark.parametrize(("case", "outcome"), [("right", "pass"), ("wrong", "fail")])
def test_run_test_grades_an_export(framework, tb, tmp_path, case, outcome):
    dataset, task = framework[0] / "dataset", "cloud_drive.py:test_append_some_more_text"
    ours, episode, result = tmp_path / "ours", tmp_path / "one.yaml", tmp_path / "result.yaml"
    with MockEndpoint(models(case)) as endpoint:
        config = write_config(tmp_path, endpoint, "http://127.0.0.1:7111")
        run(*TBENV, "run", "--dataset", dataset, "--task", task, "--config", config, "--out", ours)
        run(*TBENV, "export", ours, "--task", task, "--out", episode)
        run(tb, "run-test", "-c", config, "-d", dataset, "-r", episode, "-o", result)
    assert outcome_of(yaml.safe_load(result.read_text())["test_result"]) == outcome
    assert tbe.open_run(ours).episode(task).verdict.outcome == outcome


SLOW_CALL = """
import asyncio, sys
from thinkingbox.common.mcp_proxy_client import MCPProxyClient

async def main():
    client = MCPProxyClient(sys.argv[1], timeout=5)
    usual, client.timeout_config = client.timeout_config, None  # A busy machine starts it slowly.
    await client.session_create({"desk": {}}, ["hang"])
    client.timeout_config = usual
    try:
        await client.call_tool("hang")
    except Exception as error:
        print(type(error).__name__, error)
    await client.session_destroy()

asyncio.run(main())
"""


@pytest.mark.parametrize("over_stdio", ["0", "1"])
def test_its_client_is_told_of_a_time_out_before_it_gives_up(framework, monkeypatch, over_stdio):
    monkeypatch.setenv(FORCE_STDIO_VARIABLE, over_stdio)
    with running_proxy() as (url, _):
        done = run(framework[1], "-c", SLOW_CALL, url)
    assert (done.returncode, "timed out after 4.5 s" in done.stdout) == (0, True), done.stdout
