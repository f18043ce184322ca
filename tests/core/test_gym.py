import asyncio
import subprocess
import sys
import warnings

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, say, start
from tests.dataset.support import MINI

LATE_DELIVERY = "thinkingbox/retail-late-delivery-v0"


@pytest.mark.parametrize("source", ["built-in", "dataset"])
def test_check_env_passes_without_a_warning(source):
    if source == "built-in":
        env = gym.make(LATE_DELIVERY)
    else:
        env = gym.make("thinkingbox/Workflow-v0", task=tbe.load_tasks(MINI)[0].id, dataset=MINI)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    env.close()


def test_every_built_in_workflow_has_an_id():
    for task in tbe.load_tasks():
        assert gym.spec(f"thinkingbox/{task.id.replace('/', '-')}-v0").kwargs == {"task": task.id}


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_envs_keep_their_episodes_apart(mode):
    envs = gym.make_vec(LATE_DELIVERY, num_envs=2, vectorization_mode=mode)
    observations, _ = envs.reset(seed=[0, 0])
    assert "dishwasher" in observations[1]["messages"][-1]["content"]
    for action in tbe.load_task("retail/late-delivery").reference:
        observations, *_ = envs.step((action, call("naïve")))
    assert "naïve" in observations[1]["messages"][-1]["content"]
    _, rewards, terminated, _, info = envs.step((say("<DONE>"), say("<DONE>")))
    assert (list(rewards), list(terminated)) == ([1.0, 0.0], [True, True])
    assert list(info["verdict"]["outcome"]) == ["pass", "fail"]
    observations, *_ = envs.step(envs.action_space.sample())
    assert observations[0]["messages"][-1]["role"] == "user"
    envs.close()


def test_episode_statistics_are_recorded_inside_a_running_event_loop():
    async def play():
        env = gym.wrappers.RecordEpisodeStatistics(start())
        env.reset()
        for action in env.unwrapped.task.reference:
            env.step(action)
        return env.step(say("<DONE>"))[4]["episode"]

    statistics = asyncio.run(play())
    assert (statistics["r"], statistics["l"]) == (1.0, 4)


def test_reset_switches_task_and_repeats_the_last_variant():
    env = gym.make("thinkingbox/Workflow-v0", dataset=SHOP)
    with pytest.raises(tbe.UsageError, match="No task was named"):
        env.reset()
    varied, _ = env.reset(seed=4, options={"task": "shop/late"})
    assert env.reset()[0] == varied
    assert env.reset(seed=0)[0] != varied
    with pytest.raises(tbe.UsageError, match="Did you mean 'shop/late'"):
        env.reset(options={"task": "shop/lat"})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"user": "scriptd"}, "Did you mean 'scripted'"),
        ({"judge": "nowhere:judge"}, "Cannot load the judge"),
        ({"clock": "noon"}, "clock must be"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"faults": "transent=0.1"}, "Did you mean 'transient'"),
        ({"faults": 2}, "from 0 to 1"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        gym.make(LATE_DELIVERY, **options)


def test_importing_the_package_and_the_command_loads_nothing_heavy():
    code = "import sys, thinkingbox_adapters.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pydantic", "sqlalchemy", "openai", "openenv", "mcp"} & set(loaded)
