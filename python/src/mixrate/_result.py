"""The answer of a command."""

import html
from typing import TYPE_CHECKING, Any

from . import _draws, _tables
from ._errors import MixrateError
from ._finite import States
from ._packed import Floats
from ._record import Record
from ._session import Page

if TYPE_CHECKING:
    import pandas


class Result(Record):
    """The keys of the answer are its attributes. It prints as the command's text, and a notebook shows its report."""

    def __init__(self, reply: dict[str, Any], page: Page | None, states: States) -> None:
        super().__init__(reply["answer"])
        self._reply = reply
        self._page = page if reply["kept"] else None
        self._states = states

    def __repr__(self) -> str:
        return str(self._reply["text"].rstrip())

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._reply, None, self._states)

    def to_frame(self, key: str | None = None) -> "pandas.DataFrame":
        """The main table, as --csv prints it; or the table under a key, such as "nodes"."""
        import pandas

        table = self._reply["table"] if key is None else self._fields[key]
        if not (isinstance(table, dict) and _tables.COLUMNS in table):
            return pandas.DataFrame(Record({"table": table}).to_dict()["table"])
        return _tables.frame(table, self._states)

    def to_draws(self) -> dict[str, Floats]:
        """The draws of ``sample``: for each variable, an array of the shape (chains, draws, ...)."""
        return _draws.variables(self._draws())

    def to_arviz(self) -> Any:
        """The draws of ``sample`` and the sampler's statistics, as ArviZ holds them."""
        return _draws.to_arviz(self._draws())

    def to_html(self) -> str:
        """The report, with its pictures, as one page."""
        page = self._page.html() if self._page else None
        if page is None:
            raise MixrateError("This answer has no report, or the process that held it has ended.")
        return page

    def _repr_html_(self) -> str | None:
        page = self._page.html() if self._page else None
        if page is None:
            return None
        # The frame keeps the page's style and script apart from the notebook's.
        style = "width: 100%; height: 44em; border: 0; resize: vertical"
        return f'<div><iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe></div>'

    def _draws(self) -> Any:
        if not self._reply.get("draws", {}).get("lengths"):
            raise MixrateError("This answer has no draws; mixrate.sample makes them.")
        return self._reply["draws"]
