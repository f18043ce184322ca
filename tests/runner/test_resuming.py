"""A resumed run never mixes two experiments, and still takes up one that 0.1.0 began."""

import shutil
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from uuid import uuid4

import openai
import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.runner.support import LATE, many_tasks, subscriber
from tests.verdicts.support import Desk, sql

FORMAT_1 = Path(__file__).parents[1] / "release" / "format-1"
_packages = count()


@dataclass
class Settings:
    model: str
    api_key: str = "first"


@dataclass
class Agent:
    settings: object
    heard: list = field(default_factory=list)

    def __call__(self, observation):
        self.heard.append(observation)
        return subscriber(observation)


def act(settings, observation):
    return subscriber(observation)


def closure(model):
    return lambda observation: act(model, observation)


def subclass(model):
    return type("Custom", (Agent,), {"model": model})(None)


def module_constant(model):
    scope = {"CONFIG": {"model": model}, "Agent": Agent, "__name__": __name__}
    exec("class Custom(Agent):\n    def model(self): return CONFIG['model']", scope)
    return scope["Custom"](None)


def counting(model):
    class Counting(Agent):
        def __call__(self, observation):
            self.settings["calls"] += 1
            return subscriber(observation)

    return Counting({"model": model, "calls": 0, "session": str(uuid4())})


MAKERS = {
    "class attribute": subclass,
    "module constant": module_constant,
    "mapping with a counter": counting,
    "only in one": lambda model: Agent({model.replace("-", "_"): 1}),
    "client": lambda model: Agent(openai.OpenAI(api_key="k", base_url=f"http://localhost/{model}")),
    "attribute": Agent,
    "nested": lambda model: Agent(Settings(model)),
    "mapping": lambda model: Agent({"model": model, "max_tokens": 5}),
    "method": lambda model: Agent(model).__call__,
    "closure": closure,
    "partial": lambda model: partial(act, [model]),
    "factory": lambda model: partial(Agent, Settings(model)),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_an_agent_that_is_set_up_otherwise_is_refused(tmp_path, make):
    tasks, out = many_tasks(tmp_path, 1), tmp_path / "run"
    tbe.evaluate(make("model-a"), tasks, 1, out=out)
    with pytest.raises(tbe.UsageError, match=r"agent\.\S+ changed"):
        tbe.evaluate(make("model-b"), tasks, 2, out=out)
    assert tbe.evaluate(make("model-a"), tasks, 2, out=out).summary().passed == 2
    assert b"model-a" not in (out / "run.sqlite").read_bytes()
    assert tbe.compare(out, tbe.evaluate(make("model-b"), tasks)).agent_changes


def test_memory_a_new_key_and_exempt_attributes_are_no_change(tmp_path):
    tasks, out, agent = many_tasks(tmp_path, 1), tmp_path / "run", Agent(Settings("a"))
    for repeat in (1, 2, 2):
        tbe.evaluate(agent, tasks, repeat, out=out)
    tbe.evaluate(Agent(Settings("a", api_key="second")), tasks, 3, out=out)
    other = Agent(Settings("b"))
    other.ignore_on_resume = ["settings.model"]
    assert tbe.evaluate(other, tasks, 4, out=out).summary().passed == 4


@dataclass
class Judge:
    model: str
    asked: int = 0

    def __call__(self, text, question):
        self.asked += 1
        return True


@pytest.mark.parametrize("agent", ["reference", Agent("a")], ids=["harness", "object"])
def test_a_regraded_run_is_resumed_with_its_new_judge_and_no_other(tmp_path, agent):
    tasks, out = many_tasks(tmp_path, 1, "rubrics: [Is it polite?]\n"), tmp_path / "run"
    tbe.evaluate(agent, tasks, out=out, judge="none")
    tbe.regrade(out, Judge("a"))
    with pytest.raises(tbe.UsageError, match=r"resumed: judge\.model changed"):
        tbe.evaluate(agent, tasks, 2, out=out, judge=Judge("b"))
    assert tbe.evaluate(agent, tasks, 2, out=out, judge=Judge("a")).summary().passed == 2


@pytest.mark.parametrize("edited", ["rates.py", "deeper.py", "late.py"])
def test_an_edit_to_a_module_outside_the_domain_is_refused(tmp_path, monkeypatch, edited):
    package = tmp_path / "code" / f"company_{next(_packages)}"
    package.mkdir(parents=True)
    files = {
        "__init__.py": "",
        "rates.py": "from . import deeper\n",
        "deeper.py": "",
        "late.py": "",
    }
    for name, text in {**files, "unused.py": ""}.items():
        (package / name).write_text(text)
    monkeypatch.syspath_prepend(package.parent)
    code = f"from {package.name} import rates\ndef later():\n    import {package.name}.late"
    task = Desk(tmp_path, "CREATE TABLE t (x)", code).task(sql("INSERT INTO t VALUES (1)"))
    tbe.evaluate("reference", task, out=tmp_path / "run")
    (package / "unused.py").write_text("RATE = 2")
    tbe.evaluate("reference", task, 2, out=tmp_path / "run")
    (package / edited).write_text(files[edited] + "RATE = 2")
    with pytest.raises(tbe.UsageError, match=f"were edited: {package.name}.{edited[:-3]}"):
        tbe.evaluate("reference", task, 3, out=tmp_path / "run")


def test_a_run_that_the_first_release_began_is_reviewed_resumed_and_regraded(tmp_path):
    out = shutil.copytree(FORMAT_1 / "unfinished", tmp_path / "run")
    before = tbe.open_run(out)
    stored, tasks = list(before.episodes()), list(before.manifest.tasks)
    assert list(tbe.review(out).episodes()) == stored
    run = tbe.evaluate("noisy", tasks, 4, out=out, seed=3, faults=0.1)
    assert [run.episode(old.task, old.repeat) for old in stored] == stored
    again = tbe.evaluate("noisy", tasks, 4, seed=3, faults=0.1)
    # The calls and steps that findings name are what the first release only guessed.
    marks = {"call_id", "is_guess", "reference_step", "reference_call", "attempt_id"}
    mixed, fresh = (
        [e.verdict.model_dump(exclude={"findings": {"__all__": marks}}) for e in each.summaries()]
        for each in (run, again)
    )
    assert mixed == fresh
    assert tbe.regrade(out, lambda text, question: True).summary().complete


@pytest.mark.parametrize(
    ("clock", "stated"),
    [(None, "Monday 2026-03-02, 09:00"), ("2030-01-01T02:00+02:00", "Tuesday 2030-01-01, 00:00")],
)
def test_the_prompt_states_the_time_that_the_tools_have(clock, stated):
    observation, _ = tbe.WorkflowEnv(LATE, SHOP, clock=clock).reset()
    assert observation["messages"][1]["content"].endswith(f"It is now {stated} UTC.")
