"""Tries each thing that a run depends on, for `tbenv doctor` and a server's /ready."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from thinkingbox_adapters.hosting.server_errors import BENCH_MODULES
from thinkingbox_adapters.proxy import KEY_VARIABLE
from thinkingbox_adapters.search import open_search
from thinkingbox_env.errors import UsageError, describe, missing_extra
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.runs.agents.roles import describe_role
from thinkingbox_env.scores.wording import counted
from thinkingbox_env.tasks.loading import load_tasks
from thinkingbox_env.tasks.task import Task

_REMEDIES = {
    "data": "Give --dataset a ThinkingBox checkout or a folder of workflows, or leave it out.",
    "extras": str(missing_extra("bench", "The benchmark")),
    "proxy": f"Start it (tbenv proxy, or tb mcp-start), and check --proxy and {KEY_VARIABLE}.",
    "tools": "Check domain.py and the tools' code or, for a checkout, servers/servers.yaml.",
    "search": "Give --search the URL of a running Typesense, keyword or, where onnxruntime is "
    "installed, a folder that holds intfloat/e5-small.",
    "model": "Check the model's name, endpoint and key.",
    "tool call": "Start the server as docs/models.md shows, with a model that can call tools.",
}


@dataclass(frozen=True)
class Probe:
    name: str
    ok: bool
    detail: str
    remedy: str = ""
    """What to do about a failure."""


def probe_all(
    dataset: Path | None, options: BackendOptions, roles: Mapping[str, object]
) -> list[Probe]:
    """Never raises. What is not in use, or lies behind a failed probe, is left out.

    It opens a session in each domain, and sends one small request for each model role. An agent
    also has to call a tool.
    """
    tasks: list[Task] = []

    def load() -> str:
        tasks.extend(load_tasks(dataset))
        return f"{counted(len(tasks), 'task')} in {dataset or 'the built-in suite'}"

    probes = [_attempt("data", load)]
    if tasks:
        probes += _probe_backend(tasks, options)
    for name, role in roles.items():
        if callable(probe := getattr(role, "probe", None)):
            probes.append(_attempt(name, partial(_ask_model, role, probe), remedy="model"))
            if probes[-1].ok and callable(probe := getattr(role, "probe_tools", None)):
                probes.append(_attempt(f"{name}:tools", partial(_call_tool, probe), "tool call"))
    return probes


def _probe_backend(tasks: list[Task], options: BackendOptions) -> Iterator[Probe]:
    searches = options.proxy is None and any(task.abilities.searches for task in tasks)
    needs = []
    if options.proxy is not None:
        needs.append(_attempt("proxy", partial(_reach_proxy, options, tasks)))
    elif searches:
        needs.append(_attempt("extras", _find_extras))
    yield from needs
    if not all(probe.ok for probe in needs):
        return
    if searches:
        yield _attempt("search", lambda: open_search(options.search).check())
        options = replace(options, search=None)  # So that its failure is reported once.
    for domain, task in {task.domain: task for task in tasks}.items():
        yield _attempt(f"tools:{domain}", partial(_open_session, task, options), remedy="tools")


def _attempt(name: str, action: Callable[[], str], remedy: str | None = None) -> Probe:
    try:
        return Probe(name, True, action())
    except Exception as error:
        return Probe(name, False, describe(error), _REMEDIES[remedy or name])


def _find_extras() -> str:
    if missing := [module for module in BENCH_MODULES if find_spec(module) is None]:
        raise UsageError(f"Not installed: {', '.join(missing)}.")
    return "the tool servers' libraries are installed"


def _reach_proxy(options: BackendOptions, tasks: list[Task]) -> str:
    from thinkingbox_adapters.proxy.client import ProxyClient

    for task in tasks:
        task.abilities.check(options)
    with closing(ProxyClient(options)) as proxy:
        proxy.check()
    return f"{proxy.url} answers"


def _open_session(task: Task, options: BackendOptions) -> str:
    with closing(task.open(options)) as session:
        session.state()
        return f"{len(session.list_tools())} tools"


def _ask_model(role: object, probe: Callable[[], object]) -> str:
    probe()
    return f"{describe_role(role)['name']} answers"


def _call_tool(probe: Callable[[], object]) -> str:
    probe()
    return "calls a tool, and reads its result"
