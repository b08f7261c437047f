"""Turns Ctrl-C into a request for the partial answer."""

import signal
import threading
from collections.abc import Callable
from types import FrameType


class Interrupt:
    """Once armed, the first interrupt cancels the request and a second one raises KeyboardInterrupt."""

    def __init__(self, cancel: Callable[[], None]) -> None:
        self._cancel = cancel
        self._armed = False
        self.happened = False

    def __enter__(self) -> "Interrupt":
        return self

    def arm(self) -> None:
        """Only the main thread gets signals, and a handler that the user has set is left alone."""
        on_main = threading.current_thread() is threading.main_thread()
        if on_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            self._armed = True
            signal.signal(signal.SIGINT, self._handle)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if self.happened:
            raise KeyboardInterrupt
        self.happened = True
        # This thread may be in the middle of a line.
        threading.Thread(target=self._cancel, daemon=True).start()

    def __exit__(self, *failure: object) -> None:
        if self._armed:
            signal.signal(signal.SIGINT, signal.default_int_handler)
