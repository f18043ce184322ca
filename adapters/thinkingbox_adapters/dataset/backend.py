"""Where a dataset's tool servers run and what answers their searches, given the options."""

from contextlib import closing

from thinkingbox_adapters.dataset.world import World
from thinkingbox_adapters.hosting import ServerGroup, open_servers
from thinkingbox_adapters.search import open_search, search_handler
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.options import BackendOptions


def open_group(world: World, configs: JsonObject, options: BackendOptions) -> ServerGroup:
    if options.proxy is not None:
        from thinkingbox_adapters.proxy.client import ProxyGroup

        return ProxyGroup(configs, [tool.name for tool in world.scenario.tools], options)
    return open_servers(
        world.servers.configs,
        configs,
        now=options.pinned_time(world.stated_time),
        options=options,
        search=search_handler(options.search, configs),
    )


def settings_in_use(options: BackendOptions, searches: bool) -> JsonObject:
    """It reaches the proxy or loads the search, so that a run stops before it pays for a fault."""
    if options.proxy is None:
        return {"search": open_search(options.search).name if searches else None}

    from thinkingbox_adapters.proxy.client import ProxyClient

    with closing(ProxyClient(options)) as proxy:
        proxy.check()
    return {"search": "proxy" if searches else None, "clock": "real"}
