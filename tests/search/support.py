import json
import socket
from contextlib import contextmanager

import pytest

from tests.dataset.support import call, make

LOOK_UP = "library.py:test_look_up"
POLICIES = {
    "refunds": "Money goes back to the original card. A restocking fee is kept for opened boxes.",
    "delivery": "Parcels leave the warehouse daily. A late parcel earns a voucher, with no fee.",
    "warranty": "Broken appliances are repaired free of charge for two years.",
}


def look_up(checkout, query, **options):
    """The sources that the agent is shown, or the verdict if that ended the episode."""
    with make(LOOK_UP, checkout, **options) as env:
        env.reset()
        observation, _, _, _, info = env.step(call("search_policy", query=query))
    return info.get("verdict") or json.loads(observation["messages"][-1]["content"])


@contextmanager
def untouched_port():
    """A listening port that nothing may connect to."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@contextmanager
def dead_url():
    """A port that is ours, and refuses connections."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


@contextmanager
def behind_http_proxy():
    with untouched_port() as port, pytest.MonkeyPatch.context() as patch:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            for spelling in (name, name.upper()):
                patch.setenv(spelling, f"http://127.0.0.1:{port}")
        for spelling in ("no_proxy", "NO_PROXY"):
            patch.delenv(spelling, raising=False)
        yield
