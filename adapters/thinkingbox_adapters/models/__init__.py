"""Agents, users and judges that are played by a model behind an HTTP endpoint."""

from thinkingbox_adapters.models.agent import ModelAgent
from thinkingbox_adapters.models.config import RunConfig, load_config
from thinkingbox_adapters.models.judge import ModelJudge
from thinkingbox_adapters.models.providers import model_agent, model_judge, model_user
from thinkingbox_adapters.models.user import ModelUser

__all__ = [
    "ModelAgent",
    "ModelJudge",
    "ModelUser",
    "RunConfig",
    "load_config",
    "model_agent",
    "model_judge",
    "model_user",
]
