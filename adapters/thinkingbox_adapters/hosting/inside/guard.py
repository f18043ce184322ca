"""A server's parent process: guard.py CALLER_PID FD_TO_PASS COMMAND...

It ends the server and all that it started when the caller asks or dies. Being a process of its
own, it works for a server that is hung or is not written in Python.
"""

import os
import signal
import sys
import time
from contextlib import suppress

_POLL_SECONDS = 0.25
_GRACE_SECONDS = 1.0
_PR_SET_CHILD_SUBREAPER = 36


def main() -> int:
    caller, passed_fd, *command = sys.argv[1:]
    if sys.platform == "linux":
        with suppress(ImportError):
            import ctypes

            # Orphans come to us, since a container's first process may never reap them.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    stop_at: float | None = None

    def ask_to_stop(*_: object) -> None:
        nonlocal stop_at
        stop_at = stop_at or time.monotonic() + _GRACE_SECONDS
        signal_server(signal.SIGTERM)

    def check(*_: object) -> None:
        if stop_at is not None and time.monotonic() > stop_at:
            signal_server(signal.SIGKILL)
        elif os.getppid() != int(caller):
            ask_to_stop()

    def signal_server(number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(server, number)

    signal.pthread_sigmask(signal.SIG_SETMASK, [signal.SIGTERM])
    try:
        server = os.posix_spawnp(
            command[0], command, os.environ, setpgroup=0, setsigmask=(), setsigdef=[signal.SIGPIPE]
        )
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}.", file=sys.stderr)
        return 127
    if passed_fd:
        os.close(int(passed_fd))
    signal.signal(signal.SIGTERM, ask_to_stop)
    signal.signal(signal.SIGALRM, check)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    signal.setitimer(signal.ITIMER_REAL, _POLL_SECONDS, _POLL_SECONDS)

    while (ended := os.wait())[0] != server:
        pass
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal_server(signal.SIGKILL)
    give_up = time.monotonic() + _GRACE_SECONDS
    with suppress(ChildProcessError):
        while time.monotonic() < give_up:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.01)
    if status := os.waitstatus_to_exitcode(ended[1]):
        print(f"Exit status {status}.", file=sys.stderr)
    return 1 if status else 0


if __name__ == "__main__":
    sys.exit(main())
