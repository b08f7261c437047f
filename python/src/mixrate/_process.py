"""One Java process, and the lines of JSON to and from it."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from typing import IO, Any, cast

from . import _java
from ._errors import JavaError

_PIPE_BYTES = 1 << 18
_JSON = json.JSONEncoder(separators=(",", ":"))


def _working_folder() -> tuple[str, int]:
    return os.getcwd(), os.stat(".").st_ino


def _widen(*pipes: IO[bytes]) -> None:
    """A batch that fits in the pipe passes without the two processes taking turns. Linux may refuse the room."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            for pipe in pipes:
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


class Process:
    def __init__(self) -> None:
        self._folder = _working_folder()
        self._writing = threading.Lock()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        # The terminal's Ctrl-C must reach only Python, which asks for the partial answer.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        self._child = subprocess.Popen(
            _java.command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=_java.environment(),
            bufsize=_PIPE_BYTES,
            **apart,
        )
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(IO[bytes], self._child.stdout)
        self.received = 0
        _widen(self._input, self._output)

    def is_usable(self) -> bool:
        """Java cannot change its working folder, against which it resolves the names of files."""
        return self._child.poll() is None and self._folder == _working_folder()

    def send(self, message: dict[str, Any], attached: bytes = b"", *, flush: bool = True) -> None:
        """A process that has ended is found out by the next ``receive``."""
        if attached:
            message = {**message, "attached": len(attached)}
        line = _JSON.encode({"jsonrpc": "2.0", **message}).encode() + b"\n"
        with self._writing, contextlib.suppress(OSError, ValueError):
            self._input.write(line)
            self._input.write(attached)
            if flush:
                self._input.flush()

    def receive(self) -> dict[str, Any]:
        """Under "attached" it puts the bytes that follow the line, in place of their count."""
        while (line := self._output.readline()).endswith(b"\n"):
            # Options such as -Xlog make Java itself write here.
            if line.startswith(b'{"'):
                self.received += 1
                message: dict[str, Any] = json.loads(line.decode())
                count = message.get("attached", 0)
                message["attached"] = self._output.read(count)
                if len(message["attached"]) == count:
                    return message
        status = self._child.wait()
        self._log.seek(0)
        said = (line + self._log.read()).decode(errors="replace").strip()[-2000:]
        advice = "The next call starts another." if self.received else _java.INSTALL
        raise JavaError(f"The Java process ended with the status {status}. {advice}\n{said}".strip())

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for stream in (self._input, self._output, self._log):
            with contextlib.suppress(OSError):
                stream.close()

    def disown(self) -> None:
        """In a forked child, lets go of the pipes, so that Java still ends with its own client."""
        with open(os.devnull, "r+b") as nothing:
            for stream in (self._input, self._output):
                os.dup2(nothing.fileno(), stream.fileno())
        self._child.returncode = 0
