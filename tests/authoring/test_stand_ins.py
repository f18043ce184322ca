"""Ids that differ in each episode, as a tool's own code draws them."""

import copy
import json
import re

import pytest
import yaml

import thinkingbox_env as tbe
from tests.authoring.support import tbenv, write_files
from thinkingbox_env.episode.fresh_values import FreshValues
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.errors import TaskError
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.tasks.stand_ins import StandIn, dotted
from thinkingbox_env.testing import assert_fails, assert_passes, call, play

DOMAIN = """
import secrets, uuid
from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from thinkingbox_env import Domain, ToolError, tool

PINS = set()

class Base(DeclarativeBase):
    pass

class Rental(Base):
    __tablename__ = "rentals"
    id: Mapped[str] = mapped_column(primary_key=True)
    item: Mapped[str]

class Deposit(Base):
    __tablename__ = "deposits"
    id: Mapped[int] = mapped_column(primary_key=True)
    rental_id: Mapped[str] = mapped_column(ForeignKey("rentals.id"))
    amount: Mapped[int]

@tool
def find_rental(ctx, item: str):
    "Find."
    return ctx.find(Rental, item=item)

@tool
def rent(ctx, item: str):
    "Rent."
    return f"Rented as {ctx.add(Rental(id=str(uuid.uuid4()), item=item)).id}. Enjoy!"

def get_pin():
    "Open the till."
    PINS.add(pin := 100_000 + secrets.randbelow(900_000))
    return {"tills": [{"pin": pin}]}

@tool
def pay(ctx, rentals: list[uuid.UUID], amount: int, pin: int):
    "Pay."
    if pin not in PINS:
        raise ToolError("Wrong pin.")
    PINS.remove(pin)
    return [ctx.add(Deposit(rental_id=ctx.get(Rental, str(r)).id, amount=amount)) for r in rentals]

def send_receipt(link: str):
    "Send."
    return "sent"

domain = Domain(instructions="Rent.", now="2026-03-02T09:00Z", tables=Base,
    tools=[find_rental, rent, get_pin, pay, send_receipt])
"""
LADDER = "11111111-2222-4333-8444-555555555555"
STEPS = f"""
query: A drill and a ladder.
reference:
  - rent: {{item: drill}}
  - rent: {{item: ladder}}
  - get_pin: {{}}
  - pay: {{rentals: [{LADDER}], amount: 20, pin: 123456}}
"""
TASK = f"""{STEPS}
stand_ins:
  {LADDER}: {{call: rent, skip: 1, matches: 'as ([\\w-]+)'}}
  123456: {{call: get_pin, field: tills.0.pin}}
"""
UUID = re.compile(r"[\da-f-]{36}")


def task_of(folder, text=TASK):
    write_files(folder, {"desk/domain.py": DOMAIN, "desk/tasks/it.yaml": text})
    return tbe.load_task("desk/it", folder)


def agent(pays_for=0, receipt_for=0):
    """It rents the ladder first. Each argument is the step whose id it passes, or an id."""

    def act(observation):
        seen = [each["content"] for each in observation["messages"] if each["role"] == "tool"]
        if len(seen) < 3:
            return [call("rent", item="ladder"), call("rent", item="drill"), call("get_pin")][
                len(seen)
            ]
        paid, told = (
            UUID.search(seen[n])[0] if isinstance(n, int) else n for n in (pays_for, receipt_for)
        )
        return [
            call("pay", rentals=[paid], amount=20, pin=json.loads(seen[2])["tills"][0]["pin"]),
            call("send_receipt", link=told),
            {"type": "finish", "content": f"The ladder is {told}."},
        ][len(seen) - 3]

    return act


def test_the_reference_and_a_right_agent_pass_and_a_wrong_id_fails(tmp_path):
    task = task_of(tmp_path)
    assert_passes(task)
    assert_passes(task, agent())
    assert_fails(task, agent(pays_for=1), finding="rental_id")


def test_only_the_tasks_own_actions_are_filled_in(tmp_path):
    task = task_of(tmp_path)
    with tbe.WorkflowEnv(task) as env:
        env.reset(seed=0)
        seen = [env.step(action) for action in copy.deepcopy(task.reference)]
        assert env.step({"type": "finish"})[-1]["verdict"]["passed"]
    assert LADDER not in str(seen)
    assert_fails(task, json.loads(json.dumps(task.reference)), finding="deposits")
    assert_fails(task, agent(pays_for=LADDER), finding="deposits")


@pytest.mark.parametrize("kind", ["transient", "timeout_after"])
def test_the_reference_gets_past_the_tasks_faults(tmp_path, kind):
    faults = f"faults: [{{call: rent, kind: {kind}, times: 2}}, {{call: pay, kind: transient}}]"
    assert_passes(task_of(tmp_path, TASK + faults))


def test_noisy_fails_only_by_its_slips(tmp_path):
    task = task_of(tmp_path)
    episodes = [play(task, "noisy", seed=seed) for seed in range(24)]
    assert {each.verdict.outcome for each in episodes} == {"pass", "fail"}
    for each in episodes:
        if [m.tool_name for m in each.messages].count("rent") == 2:
            assert LADDER not in str(each.messages)


def test_checks_and_the_reply_may_name_a_new_key(tmp_path):
    text = TASK.replace("\nstand_ins", f"  - send_receipt: {{link: {LADDER}}}\nstand_ins")
    text += f"reply: It is {LADDER}.\nrequire:\n  - {{say: {LADDER}}}\n"
    task = task_of(tmp_path, text + f"  - {{call: send_receipt, with: {{link: {LADDER}}}}}")
    assert_passes(task)
    assert_passes(task, agent())
    assert_fails(task, agent(receipt_for=1), finding="send_receipt")
    assert "No issues" in tbenv("audit", "--dataset", tmp_path).output


def test_the_audit_follows_them_in_alternatives_too(tmp_path):
    other = "[{get_pin: {}}, {rent: {item: saw}}, {rent: {item: ladder}}, {pay: %s}]"
    other %= f"{{rentals: [{LADDER}], amount: 25, pin: 123456}}"
    task_of(tmp_path, f"{TASK}alternatives: [{other}]")
    assert "No issues" in tbenv("audit", "--dataset", tmp_path).output


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("call: rent,", "call: rnet,", "0 calls of rnet before it is used. Did you mean 'rent'"),
        ("skip: 1", "skip: 2", "2 calls of rent before it is used. Lower skip"),
        ("tills.0.pin", "pin", r"line 11: stand_ins.123456: get_pin returns .*tills"),
        ("as ([\\w-]+)", "as \\w+", "in brackets"),
        ("as ([\\w-]+)", "as (", "no regular expression"),
        ("123456: {", "654321: {", "no step, reply or check uses it"),
        ("123456: {", "20: {", "too short"),
        ("query:", "require: [{call: pay, with: {pin: 123456}}]\nquery:", "a new row's key"),
        (f"  {LADDER}:", "  #", "list it under `stand_ins`"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, problem):
    with pytest.raises(TaskError, match=problem):
        play(task_of(tmp_path, TASK.replace(old, new)))


@pytest.mark.filterwarnings("error:The replay departs")
@pytest.mark.parametrize(("pays_for", "passes"), [(0, True), (1, False), (LADDER, False)])
def test_a_replay_and_a_branch_keep_the_verdict(tmp_path, pays_for, passes):
    run = tbe.evaluate(agent(pays_for), [task_of(tmp_path)], out=tmp_path / "run")
    with run.replay("desk/it", 0, steps=4) as env, copy.deepcopy(env) as branch:
        assert branch.step({"type": "finish"})[-1]["verdict"]["passed"] is passes


def test_a_replay_does_not_follow_an_edit_of_the_starting_records(tmp_path):
    text = f"query: Hi\nexpect: no_change\npatch: {{rentals: [{{id: {LADDER}, item: saw}}]}}"
    steps = iter([call("find_rental", item="saw"), call("send_receipt", link=LADDER)])
    task = task_of(tmp_path / "a", text)
    run = tbe.evaluate(lambda _: next(steps, {"type": "finish"}), [task], out=tmp_path / "run")
    task_of(tmp_path / "b", text.replace("1111-", "9999-"))
    with pytest.warns(UserWarning, match="departs from the record at step 1"):
        env = run.replay("desk/it", 0, dataset=tmp_path / "b")
    assert env.episode.taken[1]["parallel_tool_calls"][0]["arguments"] == {"link": LADDER}


@pytest.mark.parametrize("source", ["run", "chat.json"])
def test_a_recording_lists_them(tmp_path, source):
    run = tbe.evaluate(agent(), [task_of(tmp_path)], out=tmp_path / "run")
    (episode,) = run.episodes()
    (tmp_path / "chat.json").write_text(json.dumps([m.to_chat() for m in episode.messages]))
    file = tmp_path / "desk/tasks/again.yaml"
    chosen = ["--task", "desk/it"] * (source == "run")
    assert "Its reference passes" in tbenv("new", file, "--from", tmp_path / source, *chosen).output
    assert list(yaml.safe_load(file.read_text())["stand_ins"].values()) == [
        {"call": "rent", "matches": r"as ([\w-]+)"},
        {"call": "get_pin", "field": "tills.0.pin"},
    ]
    again = tbe.load_task("desk/again", tmp_path)
    assert_passes(again, agent())
    assert_fails(again, agent(pays_for=1), finding="rental_id")
    assert_fails(again, agent(receipt_for=1), finding="send_receipt")


def test_a_new_recording_keeps_the_stand_in_that_a_check_names(tmp_path):
    text = TASK.replace("\nstand_ins", f"  - send_receipt: {{link: {LADDER}}}\nstand_ins")
    task = task_of(tmp_path, text + f"require: [{{call: send_receipt, with: {{link: {LADDER}}}}}]")
    tbe.evaluate("reference", [task], out=tmp_path / "run")
    file = tmp_path / "desk/tasks/again.yaml"
    made = tbenv("new", file, "--from", tmp_path / "run", "--task", "desk/it")
    assert "Its reference passes" in made.output
    assert UUID.findall(file.read_text()) == [LADDER] * 4


@pytest.mark.parametrize(
    ("then", "now", "paired"),
    [
        ("See https://x.test/p/k3j9a0c1?v=2.", "See https://x.test/p/9dd1b7e2?v=2.", "k3j9a0c1"),
        ("Made a1b2c3, d4e5f6, 0a9b8c.", "Made 77aa11, 88bb22, 99cc33.", "0a9b8c"),
        ("Your token: aB+c/9xQ==", "Your token: Zz81kLm+==", "aB+c/9xQ=="),
        ('{"note": "Confirmation code XKQWPL"}', '{"note": "Confirmation code BBRTZA"}', "XKQWPL"),
        ('{"status": "shipped", "total": 123456}', '{"status": "pending", "total": 654321}', None),
        ("Due 2027-01-10, at $1200.50.", "Due 2027-01-11, at $1300.50.", None),
    ],
)
def test_what_is_taken_for_an_id(tmp_path, then, now, paired):
    answers = [Message(role="tool", content=text) for text in (then, now)]
    with open_episode(task_of(tmp_path), EpisodeSettings()) as episode:
        found = FreshValues(episode).learn(*answers)
    assert paired in [each.old for each in found] if paired else not found
    for each in found:
        stand_in = StandIn(each.old, "any", field=dotted(each.path), matches=each.pattern)
        assert [stand_in.value_in(answer) for answer in answers] == [each.old, each.new]
