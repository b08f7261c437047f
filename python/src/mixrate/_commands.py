"""A function for each command."""

import atexit
import os
import warnings
from typing import Any

from ._cmdstanpy import fit_flags
from ._result import Result
from ._session import Session
from ._values import Encoder

_session = Session()
atexit.register(_session.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_session.forget)


def run(command: str, /, *operands: str | os.PathLike[str], **flags: Any) -> Result:
    """Run a command by its name."""
    encoder = Encoder()
    params = {"command": command, "operands": encoder.plain(operands), "flags": encoder.flags(flags), "keep": True}
    result = Result(*_session.run(params, encoder.functions), encoder.states)
    if result.partial:
        warnings.warn("mixrate was interrupted; the answer is partial", stacklevel=3)
    return result


def check(fit: Any = None, /, **flags: Any) -> Result:
    """Will NUTS on my model converge, and what is the cheapest run that does? Given a CmdStanPy fit, judge that run."""
    return run("check", **(flags if fit is None else fit_flags(fit, flags)))


def rate(**flags: Any) -> Result:
    """How fast does the chain converge?"""
    return run("rate", **flags)


def profile(**flags: Any) -> Result:
    """Where does one step bring nearby states closer?"""
    return run("profile", **flags)


def curvature(**flags: Any) -> Result:
    """What is the coarse Ricci curvature between two states, and over all pairs?"""
    return run("curvature", **flags)


def burnin(**flags: Any) -> Result:
    """How many steps should be discarded?"""
    return run("burnin", **flags)


def runlength(**flags: Any) -> Result:
    """How many more steps give a mean or a quantile the precision that I want?"""
    return run("runlength", **flags)


def tune(**flags: Any) -> Result:
    """Which settings are best for the work they take?"""
    return run("tune", **flags)


def compare(**flags: Any) -> Result:
    """Which sampler is faster, per step and per gradient?"""
    return run("compare", **flags)


def inspect(**flags: Any) -> Result:
    """Was my input read as I meant it?"""
    return run("inspect", **flags)


def sample(**flags: Any) -> Result:
    """What does the target look like? The result has the draws."""
    return run("sample", **flags)


def thesis(**flags: Any) -> Result:
    """Recompute the figures and the claims of the thesis."""
    return run("thesis", **flags)


def verify(*certificate: str | os.PathLike[str], **flags: Any) -> Result:
    """Does this certificate prove its rate? One that does not is refused."""
    return run("verify", *certificate, **flags)


def commands() -> dict[str, str]:
    """The question that each command answers, by its name."""
    return {command["name"]: command["summary"] for command in _session.commands()}


def flags(command: str) -> dict[str, str]:
    """What each keyword argument of a command means."""
    by_name = {entry["name"]: entry["flags"] for entry in _session.commands()}
    return {flag["name"]: flag["help"] for flag in by_name[command]}


def close() -> None:
    """End the Java process and free its memory. The next call starts another."""
    _session.close()
