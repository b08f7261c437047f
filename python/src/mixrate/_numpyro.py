"""Densities from NumPyro."""

from collections.abc import Callable
from typing import Any

from ._callbacks import double_precision
from ._errors import InputError
from ._functions import Density
from ._jax import Values, Variable, density


def from_numpyro(model: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Density:
    """The posterior of a NumPyro model with these arguments, on the scale on which NumPyro's NUTS moves.

    Draws show its sample sites on their own scales, and then its deterministic sites. Discrete latent sites
    are summed out, as NumPyro's NUTS does; draws then show only the continuous sample sites.
    """
    import jax
    from numpyro.infer.util import initialize_model

    with double_precision():
        found = initialize_model(jax.random.PRNGKey(0), model, model_args=args, model_kwargs=kwargs)
    start = found.param_info.z
    sites = found.model_trace
    if any(site["type"] == "plate" and site["args"][1] not in (None, site["args"][0]) for site in sites.values()):
        raise InputError("the model subsamples a plate, so its density is random; leave out subsample_size")
    variables = [Variable(name, start[name].shape, _transform(sites[name])) for name in sites if name in start]
    name = f"the NumPyro model {getattr(model, '__name__', '')}".strip()
    # A discrete site is summed out of the density, and a deterministic site would see just one draw from its prior.
    summed = any(
        site["type"] == "sample" and not site["is_observed"] for key, site in sites.items() if key not in start
    )

    def outputs(values: Values) -> Values:
        return {key: value for key, value in found.postprocess_fn(values).items() if key in start or not summed}

    return density(lambda values: -found.potential_fn(values), variables, name, outputs)


def _transform(site: dict[str, Any]) -> str:
    from numpyro.distributions import constraints

    support = site["fn"].support
    while isinstance(support, constraints.independent):
        support = support.base_constraint
    known = ((constraints.real, ""), (constraints.positive, "log"), (constraints.unit_interval, "logit"))
    return next((name for constraint, name in known if type(support) is type(constraint)), "unconstrained")
