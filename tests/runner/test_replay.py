"""A stored episode can be played again, to the same conversation and verdict."""

import json
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, say, task_from
from tests.runner.support import LATE, SUBSCRIBE, subscriber
from thinkingbox_adapters.cli.app import app
from thinkingbox_adapters.report import open_results, write_jsonl

RELEASE = Path(__file__).parents[1] / "release"


def assert_replays(run):
    episodes = [each for each in run.episodes() if each.verdict.outcome != "error"]
    assert episodes
    for stored in episodes:
        again = run.replay(stored.task, stored.repeat).episode.record()
        assert (again.messages, again.steps) == (stored.messages, stored.steps)
        assert again.verdict.state_hash == stored.verdict.state_hash
        assert again.verdict.finish_reason == stored.verdict.finish_reason


@pytest.mark.parametrize(
    "options", [{"faults": 0.5, "seed": 3, "vary": True}, {"clock": "real"}, {"max_steps": 1}]
)
def test_with_its_faults_variant_clock_and_limit(tmp_path, options):
    tbe.evaluate("noisy", LATE, 6, out=tmp_path, **options)
    assert_replays(tbe.open_run(tmp_path))


def test_with_a_users_replies_and_an_agents_odd_actions(tmp_path):
    def agent():
        actions = iter(
            [
                {"type": "submit_message", "content": "Who is this?"},
                {"type": "submit_message", "content": ""},
                {"type": "call_tool", "tool_name": "nothing", "arguments": "{broken"},
                *LATE.reference,
                {"type": "finish"},
            ]
        )
        return lambda observation: next(actions)

    run = tbe.evaluate(agent, LATE, out=tmp_path, user=lambda dialogue, brief: str(len(dialogue)))
    assert_replays(run)
    assert run.replay(LATE, steps=1).episode.messages[-1].content == "2"


@pytest.mark.parametrize("folder", ["format-1/unfinished", "format-2/run"])
def test_from_a_released_format(tmp_path, folder):
    assert_replays(tbe.open_run(shutil.copytree(RELEASE / folder, tmp_path / "run")))


ASKING = [say("Who is this?"), say("And why?"), *LATE.reference, say("Done. <DONE>")]


def asking():
    actions = iter(ASKING)
    return lambda observation: next(actions)


def counting_user(calls):
    return lambda dialogue, brief: calls.append(1) or f"Reply {len(calls)}."


def test_stored_messages_take_it_on_from_any_step_and_no_user_is_called():
    calls = []
    run = tbe.evaluate(asking, LATE, user=counting_user(calls), faults=0.5)
    stored = run.episode(LATE.id)
    said = [message for message in stored.messages if message.role == "assistant"]
    for steps in range(len(said)):
        env = run.replay(LATE.id, steps=steps)
        for message in said[steps:]:
            env.step(message if steps % 2 else message.model_dump(mode="json"))
        assert (tuple(env.episode.messages), env.episode.verdict) == (
            stored.messages,
            stored.verdict,
        )
    assert len(calls) == 2
    with pytest.raises(tbe.InvalidActionError, match="only the agent's own messages"):
        run.replay(LATE, steps=0).step(stored.messages[0])


def test_another_user_answers_only_from_the_branch_on():
    run = tbe.evaluate(asking, LATE, user=["First.", "Second."])
    env = run.replay(LATE, steps=1, user=lambda *_: "Other.")
    messages = env.step(say("And why?"))[0]["messages"]
    assert [each["content"] for each in messages[-3::2]] == ["First.", "Other."]


def test_a_judged_verdict_comes_back_without_the_judge(tmp_path):
    task = task_from(tmp_path, f"{SUBSCRIBE}rubrics: [Is it polite?]")
    run = tbe.evaluate(subscriber, task, judge=lambda *_: False)
    assert run.replay(task, judge=lambda *_: 1 / 0).episode.verdict == run.episode(task.id).verdict


def test_it_says_where_it_departs_from_the_record(tmp_path):
    dataset = shutil.copytree(SHOP, tmp_path / "shop")
    actions = iter([say("Who?"), call("get_customer", customer_id="C-310"), say("Bye. <DONE>")])
    run = tbe.evaluate(lambda _: next(actions), LATE)
    written = dataset / "tasks/late.yaml"
    name = re.search(r'"name": "(\w+)', run.episode(LATE.id).messages[-2].content)[1]
    written.write_text(written.read_text().replace(f"name: {name}", "name: Zed"))
    with pytest.warns(
        UserWarning, match=f"at step 2: get_customer gives .*Zed.*where it gave .*{name}"
    ):
        run.replay(LATE.id, dataset=dataset)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("shop/lat",), "Did you mean 'shop/late'"),
        ((LATE, 1), "no repeat 1"),
        ((LATE, 0, 2), "has 1 steps"),
    ],
)
def test_what_is_not_stored_is_named(arguments, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        tbe.evaluate("idle", LATE).replay(*arguments)


def test_a_person_can_go_on_from_a_stored_episode(tmp_path):
    *first, last = LATE.reference
    actions = iter([*first, say("Done. <DONE>")])
    tbe.evaluate(lambda _: next(actions), LATE, out=tmp_path)
    typed = f"call {last['tool_name']} {json.dumps(last['arguments'])}\nfinish\n"
    played = CliRunner().invoke(app, ["play", "--from", str(tmp_path)], input=typed)
    assert played.exit_code == 0 and "after 2 of 3 steps" in played.stderr
    assert "pass" in played.stdout.splitlines()[-1].lower()


def test_an_export_of_other_tasks_asks_for_their_dataset(tmp_path):
    task = task_from(tmp_path, SUBSCRIBE)
    with (export := tmp_path / "run.jsonl").open("w") as file:
        write_jsonl(tbe.evaluate("reference", task), file)
    with pytest.raises(tbe.UsageError, match="Add --dataset PATH, or dataset="):
        open_results(export).replay(task)
    assert open_results(export).replay(task, dataset=task.dataset).episode.verdict.passed


def test_a_replay_can_stop_just_before_the_mistake():
    task = tbe.load_task("shop/late", SHOP)
    *first, last = task.reference
    script = iter([say("One moment."), *first, last, last, {"type": "finish"}])
    run = tbe.evaluate(lambda _: next(script), task, user="scripted")
    (failed,) = run.episodes()
    env = run.replay(failed, steps=failed.steps_before_mistake())
    assert env.episode.steps == len(task.reference) + 1
    assert env.step({"type": "finish"})[4]["verdict"]["passed"]
    (idle,) = tbe.evaluate("idle", task).episodes()
    with pytest.raises(tbe.UsageError, match="No call of this episode is known to be wrong"):
        idle.steps_before_mistake()
