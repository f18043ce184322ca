"""YAML with YAML's own typing, for formats that are defined by what `yaml.safe_load` gives."""

from typing import Any

import yaml

from thinkingbox_env.files.yaml_tree import YamlTree

_LOADER = yaml.SafeLoader("")
_TEXT = "tag:yaml.org,2002:str"


def load_typed(text: str, source: str, allow_duplicates: bool = False) -> Any:
    """`source` names the text in error messages."""
    return YamlTree(text, source, typed_scalar, allow_duplicates).build()


def typed_scalar(event: yaml.ScalarEvent) -> Any:
    tag = event.tag
    if tag in (None, "!"):
        tag = _LOADER.resolve(yaml.ScalarNode, event.value, event.implicit)  # type: ignore[no-untyped-call]
    if tag == _TEXT:
        return event.value
    if tag not in _LOADER.yaml_constructors:
        raise ValueError(f"the tag {tag} is not supported")
    return _LOADER.yaml_constructors[tag](_LOADER, yaml.ScalarNode(tag, event.value))
