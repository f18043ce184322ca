"""A run as JUnit XML, with a suite for each domain and a case for each planned episode."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from thinkingbox_adapters.report.files import replacing
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.presentation import printable
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.records.verdict import Verdict
from thinkingbox_env.runs.results import Run
from thinkingbox_env.scores.wording import HARNESS_CHECK, KIND_NAMES

_COUNTED_AS = {"failure": "failures", "error": "errors", "skipped": "skipped"}
_LONGEST_MESSAGE = 300
# XML cannot hold these even as references, and `printable` lets some through.
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def write_junit(run: Run, path: str | os.PathLike[str]) -> None:
    """Only an episode that passed is a passing case."""
    manifest = run.manifest
    played = {(episode.task, episode.repeat): episode for episode in run.summaries()}
    planned = [(task, repeat) for task in manifest.tasks for repeat in range(manifest.repeat)]
    cases: defaultdict[str, list[Element]] = defaultdict(list)
    for task, repeat in sorted(played) if manifest.served else planned:
        case = _case(manifest, task, repeat, played.get((task, repeat)))
        cases[manifest.tasks[task].domain].append(case)
    everything = [case for group in cases.values() for case in group]
    root = Element("testsuites", _totals(everything), name=manifest.name or "tbenv")
    for domain, group in cases.items():
        suite = SubElement(root, "testsuite", _totals(group), name=domain)
        SubElement(suite, "properties").extend(_properties(manifest))
        suite.extend(group)
    for element in root.iter():
        element.text = element.text and _legal(element.text)
        element.attrib = {name: _legal(value) for name, value in element.items()}
    indent(root)
    with replacing(path) as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


def _case(manifest: Manifest, task: str, repeat: int, episode: EpisodeSummary | None) -> Element:
    # Readers follow a case from build to build by its name, so that never depends on --repeat.
    seconds = episode.seconds if episode else 0
    case = Element("testcase", classname=task, name=f"{task} #{repeat}", time=f"{seconds:.3f}")
    if episode is None:
        case.append(_remark("skipped", "never_run", [f"Never run. {manifest.stopped or ''}"]))
        return case
    if not episode.verdict.passed:
        case.append(_not_passed(episode.verdict))
    if episode.warnings:
        SubElement(case, "system-err").text = "\n".join(episode.warnings)
    return case


def _not_passed(verdict: Verdict) -> Element:
    lines = [f"{KIND_NAMES[kind]}: {text}" if kind else text for kind, text in verdict.remarks()]
    lines.append(f"The episode ended with {verdict.finish_reason}.")
    if verdict.outcome == "fail":
        return _remark("failure", verdict.findings[0].kind if verdict.findings else "fail", lines)
    if verdict.outcome == "ungraded":
        return _remark("skipped", "ungraded", [f"Ungraded. {lines[0]}", *lines[1:]])
    return _remark("error", "agent_error" if verdict.agent_error else "error", lines)


def _remark(tag: str, kind: str, lines: list[str]) -> Element:
    headline = " ".join(lines[0].split())
    if len(headline) > _LONGEST_MESSAGE:
        headline = f"{headline[: _LONGEST_MESSAGE - 3]}..."
    remark = Element(tag, type=kind, message=headline)
    remark.text = "\n".join(lines).strip()
    return remark


def _totals(cases: list[Element]) -> dict[str, str]:
    counts = {
        name: str(sum(case.find(tag) is not None for case in cases))
        for tag, name in _COUNTED_AS.items()
    }
    seconds = sum(float(case.attrib["time"]) for case in cases)
    return {"tests": str(len(cases)), **counts, "time": f"{seconds:.3f}"}


def _properties(manifest: Manifest) -> Iterator[Element]:
    known = {
        "agent": (manifest.settings.get("agent") or {}).get("name"),
        "repeat": manifest.repeat,
        "harness_check": HARNESS_CHECK if manifest.harness_check else None,
        "stopped": manifest.stopped,
        **{f"metadata.{key}": value for key, value in manifest.metadata.items()},
    }
    for name, value in known.items():
        if value is not None:
            yield Element("property", name=name, value=str(value))


def _legal(text: str) -> str:
    return _NOT_XML.sub(lambda found: ascii(found.group())[1:-1], printable(text))
