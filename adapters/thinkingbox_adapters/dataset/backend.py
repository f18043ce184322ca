"""Where a dataset's tool servers run and what answers their searches, given the options."""

from collections.abc import Iterable
from contextlib import closing

from thinkingbox_adapters.dataset.world import World
from thinkingbox_adapters.hosting import ServerGroup, open_servers
from thinkingbox_adapters.search import has_sources, open_search, search_handler
from thinkingbox_env.backends.clock import pinned_time
from thinkingbox_env.backends.session import BackendOptions
from thinkingbox_env.jsondata import JsonObject


def open_group(world: World, configs: JsonObject, options: BackendOptions) -> ServerGroup:
    if options.proxy is not None:
        from thinkingbox_adapters.proxy.client import ProxyGroup

        return ProxyGroup(configs, [tool.name for tool in world.scenario.tools], options)
    return open_servers(
        world.servers.configs,
        configs,
        now=pinned_time(options.clock, world.stated_time),
        options=options,
        search=search_handler(options.search, configs),
    )


def settings_in_use(options: BackendOptions, task_configs: Iterable[JsonObject]) -> JsonObject:
    """It reaches the proxy or loads the search, so that a run stops before it pays for a fault."""
    searches = any(has_sources(configs) for configs in task_configs)
    if options.proxy is None:
        return {"search": open_search(options.search).name if searches else None}

    from thinkingbox_adapters.proxy.client import ProxyClient

    with closing(ProxyClient(options)) as proxy:
        proxy.check()
    return {"search": "proxy" if searches else None, "clock": "real"}
