"""Adds to a draft's YAML, so that its own lines and comments stay as they are."""

from textwrap import dedent, indent
from typing import Any

import yaml

from thinkingbox_adapters.scaffold.task_text import task_text
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.jsondata import JsonObject


def completed(draft: Document, added: JsonObject) -> str:
    """A part that the draft has is extended where it stands, and the others go at the end."""
    text, rest = f"{draft.text.rstrip()}\n", dict(added)
    root = yaml.compose(text, yaml.SafeLoader)
    parts = root.value if isinstance(root, yaml.MappingNode) and not root.flow_style else []
    for key, value in reversed(parts):
        if (part := rest.pop(name := key.value, None)) is None:
            continue
        end = _end_of_line(text, value)
        if isinstance(value, yaml.CollectionNode) and not value.flow_style:
            lines = dedent(task_text({name: part}).partition("\n")[2])
            text = text[:end] + indent(lines, " " * value.start_mark.column) + text[end:]
        else:
            whole = task_text({name: _joined(draft.data[name], part)})
            comment = text[value.end_mark.index : end].strip()
            text = (
                text[: key.start_mark.index] + f"{comment}\n" * bool(comment) + whole + text[end:]
            )
    return text + (task_text(rest) if rest else "")


def _end_of_line(text: str, node: yaml.Node) -> int:
    """A block's own end lies beyond the comments that belong to the next part."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.index("\n", node.end_mark.index - 1) + 1


def _joined(own: Any, added: Any) -> Any:
    if isinstance(own, dict):
        return own | added
    return [*own, *added] if isinstance(own, list) else added
