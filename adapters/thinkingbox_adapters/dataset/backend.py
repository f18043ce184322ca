"""Where a dataset's tool servers run and what answers their searches, given the options."""

from collections.abc import Collection
from contextlib import closing

from thinkingbox_adapters.dataset.provenance import digest_files, source_files
from thinkingbox_adapters.dataset.world import ServerFolder, World
from thinkingbox_adapters.hosting import ServerGroup, open_servers
from thinkingbox_adapters.hosting.bundled import bundled_folder, chosen_servers, named_interpreter
from thinkingbox_adapters.search import open_search, search_handler
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.options import BackendOptions


def open_group(world: World, configs: JsonObject, options: BackendOptions) -> ServerGroup:
    if options.proxy is not None:
        from thinkingbox_adapters.proxy.client import ProxyGroup

        return ProxyGroup(configs, [tool.name for tool in world.scenario.tools], options)
    return open_servers(
        chosen_servers(world.servers.configs, configs, options.thinkingbox_python),
        configs,
        now=options.pinned_time(world.stated_time),
        options=options,
        search=search_handler(options.search, configs),
    )


def settings_in_use(
    folder: ServerFolder, servers: Collection[str], searches: bool, options: BackendOptions
) -> JsonObject:
    """It finds the servers and loads the search, so that a run stops before it pays for a fault."""
    if options.proxy is None:
        bundled = _bundled_in_use(folder, servers, options.thinkingbox_python)
        return {"search": open_search(options.search).name if searches else None, **bundled}

    from thinkingbox_adapters.proxy.client import ProxyClient

    with closing(ProxyClient(options)) as proxy:
        proxy.check()
    return {"search": "proxy" if searches else None, "clock": "real"}


def _bundled_in_use(
    folder: ServerFolder, servers: Collection[str], python: str | None
) -> JsonObject:
    """No task's fingerprint covers their code, so the run records it."""
    is_used = len(chosen_servers(folder.configs, servers, python)) > len(folder.configs)
    if not is_used or (interpreter := named_interpreter(python)) is None:
        return {}
    code = bundled_folder(interpreter)
    return {"bundled_servers": digest_files(source_files(code), code)[:16]}
