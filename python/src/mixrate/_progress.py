"""Shows the progress of long work, and leaves nothing behind in a terminal or a notebook."""

import shutil
import sys
import time
from typing import Any

_SECONDS_BETWEEN_LINES = 5


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


class Progress:
    def __init__(self) -> None:
        self._display: Any = None
        self._width = 0
        self._due = 0.0

    def __enter__(self) -> "Progress":
        return self

    def show(self, text: str) -> None:
        if self._display is not None:
            self._display.update({"text/plain": text}, raw=True)
        elif _in_notebook():
            from IPython.display import display

            self._display = display({"text/plain": text}, raw=True, display_id=True)
        elif sys.stderr is not None and sys.stderr.isatty():
            # A line that wraps cannot be rewritten.
            self._rewrite(text[: shutil.get_terminal_size().columns - 1])
        elif time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN_LINES
            print(text, file=sys.stderr, flush=True)

    def _rewrite(self, text: str) -> None:
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(text)

    def __exit__(self, *failure: object) -> None:
        if self._display is not None:
            self._display.update({"text/plain": ""}, raw=True)
        if self._width:
            self._rewrite("")
