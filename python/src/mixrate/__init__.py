"""How fast an MCMC sampler converges, in 1-Wasserstein distance.

Each command is a function, whose keyword arguments are its flags: ``adapt_delta=0.9`` for ``--adapt-delta 0.9``.
``mixrate.flags("rate")`` lists them.
"""

from ._commands import (
    burnin,
    check,
    close,
    commands,
    compare,
    curvature,
    flags,
    inspect,
    profile,
    rate,
    run,
    runlength,
    sample,
    thesis,
    tune,
    verify,
)
from ._errors import InputError, JavaError, MixrateError
from ._functions import Density, Outputs, Update
from ._jax import from_jax
from ._numpyro import from_numpyro
from ._pymc import from_pymc
from ._record import Record
from ._result import Result

__version__ = "0.2.0"

__all__ = [
    "Density",
    "InputError",
    "JavaError",
    "MixrateError",
    "Outputs",
    "Record",
    "Result",
    "Update",
    "burnin",
    "check",
    "close",
    "commands",
    "compare",
    "curvature",
    "flags",
    "from_jax",
    "from_numpyro",
    "from_pymc",
    "inspect",
    "profile",
    "rate",
    "run",
    "runlength",
    "sample",
    "thesis",
    "tune",
    "verify",
]
