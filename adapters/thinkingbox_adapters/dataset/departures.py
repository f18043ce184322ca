"""How a run differs from the protocol under which ThinkingBox-Bench's scores were published."""

from collections.abc import Iterator, Sequence

from thinkingbox_adapters.search import BENCHMARK_SEARCH
from thinkingbox_adapters.upstream.published import MAX_TOKENS, TEMPERATURES
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.manifest import Manifest

_RELEASE = "thinkingbox-bench-v1.0"
_RELEASE_COMMIT = "fcaba4c1a9debec42fda7f15bf29fe6d6b46c431"
_AGENT_FILE = "think"
_REPEATS = 20


def find_departures(manifest: Manifest, checkout: JsonObject, listed: Sequence[str]) -> list[str]:
    """`checkout` describes the dataset, and `listed` holds the tasks of its release."""
    if not listed:
        return ["The dataset holds no benchmark release."]
    # What counts is the checkout as it was when the episodes ran, not as it is at a regrade.
    recorded = [each for each in manifest.datasets if each.get("format") == checkout["format"]]
    return [
        *_of_data(checkout if checkout in recorded or not recorded else recorded[0]),
        *_of_coverage(manifest, set(listed)),
        *_of_roles(manifest),
        *_of_backend(manifest.settings),
    ]


def _of_data(checkout: JsonObject) -> Iterator[str]:
    if checkout["commit"] is None:
        yield f"The dataset has no git commit to show that it is {_RELEASE}."
    elif checkout["commit"] != _RELEASE_COMMIT:
        yield f"The dataset is at commit {checkout['commit'][:7]}, not at {_RELEASE}."
    if checkout["modified"]:
        yield "The dataset has uncommitted changes."
    if checkout["agent"] != _AGENT_FILE:
        yield f"The agent's instructions are those of {checkout['agent']}, not {_AGENT_FILE}."


def _of_coverage(manifest: Manifest, listed: set[str]) -> Iterator[str]:
    chosen = len(listed.intersection(manifest.tasks))
    if chosen < len(listed):
        yield f"The run covers {chosen} of the release's {len(listed)} tasks."
    if others := len(manifest.tasks) - chosen:
        yield f"The release does not list {others} of the run's tasks."
    if manifest.repeat != _REPEATS:
        times = "once" if manifest.repeat == 1 else f"{manifest.repeat} times"
        yield f"Each task runs {times}, not {_REPEATS} times."


def _of_roles(manifest: Manifest) -> Iterator[str]:
    for role in TEMPERATURES:
        settings = manifest.settings[role]
        name = settings["name"]
        if role == "agent" and manifest.harness_check:
            yield f"The agent is the harness check {name}, not a model."
        elif name in ("none", "auto"):
            yield {
                "user": "There is no simulated user.",
                "judge": "There is no judge, so rubrics are not graded.",
            }[role]
        elif name.startswith("thinkingbox_env.episode.users:"):
            yield "The user is scripted, not a model."
        elif "temperature" not in settings:
            yield f"The {role} is {name}, whose prompt and sampling are not recorded."
        else:
            yield from _of_model(role, settings)


def _of_model(role: str, settings: JsonObject) -> Iterator[str]:
    if "prompt" in settings:
        if settings.get("own_prompt"):
            yield f"The {role}'s prompt comes from a file, not from upstream."
        else:
            yield f"The {role}'s prompt is this package's, not upstream's."
    if (temperature := settings["temperature"]) != TEMPERATURES[role]:
        given = "unset" if temperature is None else f"{temperature:g}"
        yield f"The {role}'s temperature is {given}, not {TEMPERATURES[role]:g}."
    if role == "agent" and (limit := settings.get("max_tokens")) != MAX_TOKENS:
        yield f"The agent's token limit is {limit or 'unset'}, not {MAX_TOKENS}."
    if settings.get("explains"):
        yield "The judge gives a reason before its answer."
    if settings.get("parallel_tool_calls", False) is not False:
        yield "The agent may make parallel tool calls."
    if (strict := settings.get("strict_tools")) is not None:
        yield f"The {role}'s tools are declared {'strict' if strict else 'not strict'}."
    if parameters := settings.get("parameters"):
        yield f"The {role}'s requests also set {', '.join(sorted(parameters))}."


def _of_backend(settings: JsonObject) -> Iterator[str]:
    search = settings.get("search")
    if settings["proxy"]:
        yield "An external Session Proxy runs the tools, so their version and search are unchecked."
    elif search == BENCHMARK_SEARCH:
        yield "Policy search imitates Typesense, with the same embedding model."
    elif search and not search.startswith("typesense"):
        yield f"Policy search is {search}, not Typesense with e5-small."
    if settings["clock"] != "real":
        pinned = "the task's date" if settings["clock"] == "task" else settings["clock"]
        yield f"The tools' clock is pinned to {pinned}; upstream's is the real one."
    yield f"An episode ends after {settings['max_steps']} steps; upstream sets no limit."
    if seconds := settings.get("episode_timeout"):
        yield f"The agent is cut off after {seconds:g} seconds."
    if settings.get("user_can_end_conversation"):
        yield "The user may end the conversation."
    if settings["faults"]:
        yield "Tool failures are injected."
