"""Forks visitors from a process that has imported the app, so that they share its memory.

That process is started afresh, and is given only file descriptors, so it never holds the host's
key or anything about a visitor. For each visitor the host sends three: the terminal, the link to
the lobby, and a status socket. On the last, the host is told the exit status, and asks for a kill.
"""

import json
import os
import select
import signal
import socket
import sys
from contextlib import suppress

_REAP_MILLISECONDS = 50


def fork_visitors(control_fd: int) -> int:
    """Fork for each request, and exit once the host has gone.

    It returns only in a visitor's process, with the descriptor of that visitor's link.
    """
    control, poller = socket.socket(fileno=control_fd), select.poll()
    poller.register(control, select.POLLIN)
    statuses: dict[int, socket.socket] = {}  # By process id.
    while True:
        ready = dict(poller.poll(_REAP_MILLISECONDS if statuses else None))
        for pid, status in list(statuses.items()):
            if status.fileno() in ready:
                os.kill(pid, signal.SIGKILL)  # It is not reaped yet, so the id is still its own.
            ended, wait_status = os.waitpid(pid, os.WNOHANG)
            if ended:
                poller.unregister(status)
                with statuses.pop(pid), suppress(OSError):
                    status.sendall(str(os.waitstatus_to_exitcode(wait_status)).encode())
        if control.fileno() not in ready:
            continue
        request, descriptors, _flags, _address = socket.recv_fds(control, 1, 3)
        if not request:
            os._exit(0)  # The visitors' terminals have closed with the host, so they save and go.
        terminal, link, status_fd = descriptors
        status = socket.socket(fileno=status_fd)
        try:
            pid = os.fork()
        except OSError:  # The host takes a status socket that closes empty for a crash.
            status.close()
        else:
            if not pid:
                for inherited in (control, status, *statuses.values()):
                    inherited.close()
                _become_visitor(terminal, link)
                return link
            statuses[pid] = status
            poller.register(status, select.POLLIN)
        os.close(terminal)
        os.close(link)


def _become_visitor(terminal: int, link: int) -> None:
    """Take a session, the terminal, and the environment that is the link's first line."""
    os.setsid()
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    os.close(terminal)
    # The old streams were set up for the null device.
    stdin, stdout = (
        os.fdopen(fd, mode, 1, "utf-8", closefd=False) for fd, mode in ((0, "r"), (1, "w"))
    )
    vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
    with os.fdopen(link, "rb", buffering=0, closefd=False) as lines:  # It must not read ahead.
        if not (line := lines.readline()):
            os._exit(0)
    os.environ.update(json.loads(line))
