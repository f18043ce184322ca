"""The script that stands in for a Python server: boot.py SETTINGS (-m MODULE | SCRIPT) [ARG]..."""

import sys
from importlib import import_module, util
from pathlib import Path

if __name__ == "__main__":
    spec = util.spec_from_file_location("_tbenv_inside", Path(__file__).with_name("__init__.py"))
    assert spec is not None
    sys.modules[spec.name] = util.module_from_spec(spec)
    import_module(f"{spec.name}.start").main()
