"""Densities from PyMC."""

import contextlib
from typing import Any

from ._callbacks import double_precision
from ._errors import InputError
from ._functions import Density
from ._jax import Values, Variable, density

_TRANSFORMS = {None: "", "log": "log", "logodds": "logit"}


def from_pymc(model: Any = None) -> Density:
    """The posterior of a PyMC model, by default that of the context, on the scale on which PyMC's NUTS moves.

    It runs on PyMC's JAX back end, with the data as they are now. Draws show its free variables on their own
    scales, and then its deterministics.
    """
    import jax  # noqa: F401

    # PyMC's import of JAX would leave double precision on.
    with double_precision(), contextlib.ExitStack() as settings:
        import pymc
        from pymc.sampling.jax import get_jaxified_graph
        from pytensor.graph import clone_replace, rewrite_graph
        from pytensor.scalar.basic import autocast_float_as

        # PyTensor holds a constant such as 0.0 in single precision, to which JAX would round some of what meets it.
        settings.enter_context(autocast_float_as("float64"))
        model = pymc.modelcontext(model)
        if model.discrete_value_vars:
            names = ", ".join(value.name for value in model.discrete_value_vars)
            raise InputError(f"a density has only continuous parameters; marginalise out {names}")
        inputs = [model.rvs_to_values[variable] for variable in model.free_RVs]
        # The JAX back end drops PyMC's checks of parameters, which must give a density of zero.
        logp = rewrite_graph(
            clone_replace(model.logp()), include=("canonicalize", "local_check_parameter_to_ninf_switch")
        )
        log_density = get_jaxified_graph(inputs, [logp])
        shown = [*model.free_RVs, *model.deterministics]
        constrain = get_jaxified_graph(inputs, model.replace_rvs_by_values(shown))
        start = model.initial_point(0)

    variables = [
        Variable(variable.name, start[value.name].shape, _transform(model.rvs_to_transforms.get(variable)))
        for variable, value in zip(model.free_RVs, inputs, strict=True)
    ]

    def outputs(values: Values) -> Values:
        return dict(zip((variable.name for variable in shown), constrain(*values.values()), strict=True))

    name = f"the PyMC model {model.name}".strip()
    return density(lambda values: log_density(*values.values())[0], variables, name, outputs)


def _transform(transform: Any) -> str:
    return _TRANSFORMS.get(transform and transform.name, "unconstrained")
