"""The files of a CmdStanPy fit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._errors import InputError


def fit_flags(fit: Any, given: Mapping[str, Any]) -> dict[str, Any]:
    """The flags of ``check`` for a fit. Those given take the place of what the fit names."""
    if not hasattr(fit, "runset"):
        raise InputError(f"check takes a CmdStanPy fit first, and got a {type(fit).__name__}; give a model as model=")
    flags = {"run": fit.runset.csv_files, **given}
    if flags.get("model") is None:
        # CmdStan builds the executable beside its program.
        executable = fit.runset.cmd(0)[0].removesuffix(".exe")
        flags["model"] = _existing(executable + ".stan", "program", "model", "")
    data = fit.metadata.cmdstan_config.get("data_file")
    if flags.get("data") is None and data:
        flags["data"] = _existing(str(data), "data", "data", " CmdStanPy keeps no data that it was given as a dict.")
    return flags


def _existing(path: str, what: str, flag: str, reason: str) -> str:
    if not Path(path).is_file():
        raise InputError(
            f"The fit's {what} should be in {path}, which is not there.{reason} Use check(fit, {flag}=...)."
        )
    return path
