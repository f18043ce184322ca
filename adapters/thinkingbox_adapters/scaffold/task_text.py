"""A task's data as YAML that reads as if a person wrote it, and that reads back the same."""

from decimal import Decimal
from typing import Any

import yaml

from thinkingbox_env.files.yaml_literal import Unquoted, typed_as_json
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.workflows.task_file import TaskFile

_LINE_WIDTH = 10_000
# The depth from which a part is written on one line, such as a step's arguments or a row.
_ONE_LINE_FROM = {"reference": 2, "alternatives": 3, "patch": 2, "user": 3}
_ONE_LINE_FROM |= dict.fromkeys(("tags", "tools", "ignore"), 0)


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def task_text(data: JsonObject) -> str:
    parts = [
        (_node(name, 0), _node(data[name], _ONE_LINE_FROM.get(name, 1)))
        for name in TaskFile.model_fields
        if name in data
    ]
    root = yaml.MappingNode("tag:yaml.org,2002:map", parts, flow_style=False)
    text: str = yaml.serialize(root, Dumper=_Dumper, allow_unicode=True, width=_LINE_WIDTH)
    return text


def _node(value: Any, levels_left: int) -> yaml.Node:
    flow = levels_left <= 0
    if isinstance(value, dict):
        pairs = [(_node(str(name), 0), _node(v, levels_left - 1)) for name, v in value.items()]
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=flow)
    if isinstance(value, list | tuple):
        items = [_node(item, levels_left - 1) for item in value]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=flow)
    typed = typed_as_json(value)
    node = yaml.representer.SafeRepresenter().represent_data(
        str(typed) if isinstance(typed, str) else typed
    )
    if isinstance(value, Unquoted) and isinstance(typed, float):
        node.value = str(value)  # With all its digits.
    elif isinstance(typed, float):
        node.value = format(Decimal(repr(typed)), "f") + ".0" * (abs(typed) >= 1e16)
    elif isinstance(node, yaml.ScalarNode) and not node.value.isprintable():
        node.style = '"'
    return node
