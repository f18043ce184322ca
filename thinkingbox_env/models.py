"""The OpenEnv adapter's wire types, where code written for upstream's adapter looks."""

from thinkingbox_env.plugins import forward_to

__getattr__ = forward_to("thinkingbox_adapters.openenv.models")
