import time

import psutil
import pytest

from tests.hosting.support import about, eventually, has_ended
from thinkingbox_adapters.hosting import forked, stop_hosts, warm


class Clock:
    skipped = 0.0

    def monotonic(self):
        return time.monotonic() + self.skipped


@pytest.fixture
def after(monkeypatch):
    """Lets that many seconds pass for the hosts, and sweeps."""
    stop_hosts()
    clock = Clock()
    monkeypatch.setattr(warm, "time", clock)
    monkeypatch.setattr(forked, "time", clock)

    def after(seconds):
        clock.skipped += seconds
        warm._hosts.sweep()

    yield after
    stop_hosts()


@pytest.fixture
def play(start):
    """Plays an episode, and gives the host that it was forked from."""

    def play(name):
        group = start(name)
        host = psutil.Process(about(group)["parent"])
        group.close()
        return host

    return play


def test_a_host_that_a_run_has_left_is_stopped_but_not_again_if_it_comes_back(play, after):
    left = play("sdk")
    family = [left, *left.children()]
    after(60)
    assert not has_ended(left)  # Nothing else has been used: a person may be thinking.
    other = play("seeded")
    after(0)
    assert eventually(lambda: all(map(has_ended, family)))
    assert not has_ended(other)

    rounds = []
    for _ in range(6):
        rounds.append([])
        for name in ("sdk", "seeded"):
            after(45)
            rounds[-1].append(play(name).pid)
            after(0)
    assert rounds == rounds[:1] * 6


def test_an_unused_host_is_stopped_unasked_but_never_under_an_episode(start, after, monkeypatch):
    monkeypatch.setattr(warm, "_SWEEP_SECONDS", 0.01)
    group = start()
    host = psutil.Process(about(group)["parent"])
    after(10_000)
    assert about(group)["parent"] == host.pid
    group.close()
    after(500)
    assert not has_ended(host)
    warm.time.skipped += 200
    assert eventually(lambda: has_ended(host))
    assert about(start())["parent"] != host.pid


def test_an_episode_begins_only_once_the_last_has_ended(start):
    last = None
    for _ in range(10):
        group = start()
        assert last is None or not psutil.pid_exists(last)
        last = about(group)["pid"]
        group.close()


def test_a_waiting_child_that_died_costs_no_episode(start, play):
    host = play("sdk")
    assert eventually(lambda: len(host.children()) == 1)
    (waiting,) = host.children()
    waiting.kill()
    assert eventually(lambda: not psutil.pid_exists(waiting.pid))
    assert about(start())["parent"] == host.pid
