"""From a name such as `openai:MODEL` to the role that it plays."""

from functools import partial
from typing import Any

from thinkingbox_adapters.models.agent import ModelAgent
from thinkingbox_adapters.models.judge import ModelJudge
from thinkingbox_adapters.models.model import Model
from thinkingbox_adapters.models.spec import read_spec
from thinkingbox_adapters.models.user import ModelUser


def model_agent(model: str, **settings: Any) -> ModelAgent:
    """`settings` are those of a role in a config file, here and below."""
    return ModelAgent(read_spec("agent", {"model": model, **settings}))


def model_user(model: str, **settings: Any) -> ModelUser:
    return ModelUser(read_spec("user", {"model": model, **settings}))


def model_judge(model: str, **settings: Any) -> ModelJudge:
    return ModelJudge(read_spec("judge", {"model": model, **settings}))


def _provide(provider: str, role: str, model: str) -> Model:
    make = {"agent": model_agent, "user": model_user, "judge": model_judge}[role]
    return make(f"{provider}:{model}")


# The `thinkingbox_env.models` entry points.
openai = partial(_provide, "openai")
openai_responses = partial(_provide, "openai-responses")
anthropic = partial(_provide, "anthropic")
