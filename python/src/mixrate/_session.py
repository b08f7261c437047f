"""Requests to the Java process, which is started when it is needed."""

import collections
import itertools
import threading
import weakref
from collections.abc import Sequence
from typing import Any

from ._callbacks import Callbacks, Function
from ._errors import InputError, JavaError, MixrateError
from ._interrupt import Interrupt
from ._process import Process
from ._progress import Progress

_ERRORS: dict[int, type[Exception]] = {-32602: InputError, 1: InputError, 3: OSError}
_INTERRUPTED = 4


class Page:
    """The report of an answer, which the process draws when it is first wanted."""

    def __init__(self, session: "Session", process: Process, key: int, functions: Sequence[Function]) -> None:
        self._session = session
        self.process = process
        self.key = key
        self.functions = functions
        self._html: str | None = None

    def html(self) -> str | None:
        """None if the process has ended since."""
        if self._html is None:
            self._html = self._session.page(self)
        return self._html


class Session:
    """Safe to share among threads, whose requests take turns."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._turn = threading.RLock()
        self._busy = False
        self._ids = itertools.count(1)
        self._released: collections.deque[int] = collections.deque()

    def run(self, params: dict[str, Any], functions: Sequence[Function]) -> tuple[dict[str, Any], Page]:
        with self._turn:
            key = next(self._ids)
            reply = self._request(key, "run", params, functions)
            assert self._process is not None
            page = Page(self, self._process, key, functions)
        weakref.finalize(page, self._released.append, key)
        return reply, page

    def commands(self) -> list[dict[str, Any]]:
        with self._turn:
            return list(self._request(next(self._ids), "commands", {}, ()))

    def page(self, page: Page) -> str | None:
        with self._turn:
            if page.process is not self._process:
                return None
            try:
                return str(self._exchange(page.process, next(self._ids), "page", {"id": page.key}, page.functions))
            except JavaError:
                return None

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.close()

    def forget(self) -> None:
        """A forked child starts a process of its own."""
        if self._process is not None:
            self._process.disown()
        self._process, self._turn, self._busy = None, threading.RLock(), False

    def _request(self, key: int, method: str, params: dict[str, Any], functions: Sequence[Function]) -> Any:
        if self._busy:
            raise MixrateError("A function that mixrate evaluates cannot call mixrate.")
        if (process := self._process) is not None and process.is_usable():
            before = process.received
            try:
                return self._exchange(process, key, method, params, functions)
            except JavaError:
                # A process that has said nothing may have been dying already, and then the request is not at fault.
                if process.received > before:
                    raise
        self.close()
        self._process = Process()
        return self._exchange(self._process, key, method, params, functions)

    def _exchange(
        self, process: Process, key: int, method: str, params: dict[str, Any], functions: Sequence[Function]
    ) -> Any:
        interrupt = Interrupt(lambda: process.send({"method": "cancel", "params": {"id": key}}))
        callbacks = Callbacks(functions)
        self._busy = True
        try:
            with interrupt, callbacks, Progress() as progress:
                while self._released:
                    process.send({"method": "release", "params": {"id": self._released.popleft()}}, flush=False)
                process.send({"id": key, "method": method, "params": params})
                interrupt.arm()
                while "method" in (message := process.receive()):
                    if message["method"] == "evaluate":
                        reply, attached = callbacks.evaluate(message["params"], message["attached"])
                        process.send({"id": message["id"], **reply}, attached)
                    elif message["method"] == "progress":
                        progress.show(message["params"]["text"])
        except BaseException as failure:
            # The two sides may no longer agree on whose turn it is.
            self.close()
            if interrupt.happened and isinstance(failure, JavaError):
                raise KeyboardInterrupt from None
            raise
        finally:
            self._busy = False
        return self._outcome(message, callbacks, interrupt.happened, key)

    def _outcome(self, message: dict[str, Any], callbacks: Callbacks, interrupted: bool, key: int) -> Any:
        error, result = message.get("error"), message.get("result")
        if error and (error["code"] == _INTERRUPTED or message["id"] is None):
            self.close()
        if callbacks.failure is not None:
            raise callbacks.failure
        # An interrupt that cut nothing short must still stop the caller's loop.
        if interrupted and not (isinstance(result, dict) and result["answer"]["partial"]):
            self._released.append(key)
            raise KeyboardInterrupt
        if error:
            raise _ERRORS.get(error["code"], MixrateError)(error["message"])
        return result
