"""Densities from JAX, and what the adapters for NumPyro and PyMC share."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._callbacks import double_precision
from ._errors import InputError
from ._functions import Density, Outputs, name_of
from ._packed import Floats

Values = Mapping[str, Any]

# An exponential or a logarithm takes about as long as so many additions.
_OPERATIONS_IN_A_TRANSCENDENTAL = 20


@dataclass(frozen=True)
class Variable:
    """A parameter as the sampler moves it. ``transform`` names the map to that scale, such as "log"."""

    name: str
    shape: tuple[int, ...]
    transform: str = ""


def from_jax(
    log_density: Callable[[Any], Any], dimension: int | None = None, *, position: Values | None = None
) -> Density:
    """A density from a JAX function of one point, which is differentiated and mapped over each batch.

    The point is a vector of ``dimension`` numbers, or a dict of arrays with the names and shapes of ``position``.
    """
    name = name_of(log_density)
    if position is not None and dimension is None:
        return density(log_density, [Variable(key, np.shape(value)) for key, value in position.items()], name)
    if position is None and dimension is not None:
        return density(lambda values: log_density(values["x"]), [Variable("x", (dimension,))], name)
    raise InputError("from_jax needs either a dimension or a position")


def density(
    log_density: Callable[[Values], Any],
    variables: Sequence[Variable],
    name: str,
    constrain: Callable[[Values], Values] | None = None,
) -> Density:
    """``constrain`` gives the variables on their own scales, and any derived values."""
    import jax

    def split(x: Any) -> Values:
        ends = np.cumsum([math.prod(variable.shape) for variable in variables])
        return {
            v.name: x[end - math.prod(v.shape) : end].reshape(v.shape) for v, end in zip(variables, ends, strict=True)
        }

    names = [element for variable in variables for element in _elements(variable.name, variable.shape)]
    labels = [
        f"{v.transform}({name})" if v.transform else name for v in variables for name in _elements(v.name, v.shape)
    ]
    if not names:
        raise InputError(f"{name} has no continuous parameter")
    with double_precision():
        point = np.zeros(len(names))
        both = jax.jit(_with_own_data(jax.value_and_grad(lambda x: log_density(split(x))), point))
        counts = both.lower(point).cost_analysis() or {}
        outputs = constrain and _outputs(_with_own_data(lambda x: constrain(split(x)), point), variables, point)
    cost = max(0, counts.get("flops", 0) + _OPERATIONS_IN_A_TRANSCENDENTAL * counts.get("transcendentals", 0))
    return Density(
        jax.jit(jax.vmap(both)), len(names), names=names, labels=labels, outputs=outputs, cost=cost or None, name=name
    )


def _with_own_data(function: Callable[[Any], Any], point: Floats) -> Callable[[Any], Any]:
    """Traces it now and copies its data. Each width of batch is compiled later, when they may have changed."""
    import jax

    traced, shapes = jax.make_jaxpr(function, return_shape=True)(point)
    own = _copied(traced)
    structure = jax.tree.structure(shapes)
    return lambda x: jax.tree.unflatten(structure, jax.core.eval_jaxpr(own.jaxpr, own.consts, x))


def _copied(part: Any) -> Any:
    """A traced program with its own constants. A function that the user has compiled keeps some in a nested program."""
    import jax
    from jax.extend.core import ClosedJaxpr, Jaxpr

    if isinstance(part, ClosedJaxpr):
        data = [array.copy() if isinstance(array, jax.Array) else np.array(array) for array in part.consts]
        return ClosedJaxpr(_copied(part.jaxpr), jax.block_until_ready(data))
    if isinstance(part, Jaxpr):
        steps = [step.replace(params={key: _copied(each) for key, each in step.params.items()}) for step in part.eqns]
        return part.replace(eqns=steps)
    return tuple(map(_copied, part)) if type(part) is tuple else part


def _outputs(constrain: Callable[[Any], Values], variables: Sequence[Variable], point: Floats) -> Outputs:
    import jax

    shapes = {key: value.shape for key, value in jax.eval_shape(constrain, point).items()}
    own = [variable.name for variable in variables]
    order = own + [key for key in shapes if key not in own]

    def flat(x: Any) -> Any:
        values = constrain(x)
        return jax.numpy.concatenate([jax.numpy.ravel(values[key]).astype(float) for key in order])

    names = [element for key in order for element in _elements(key, shapes[key])]
    return Outputs(jax.jit(jax.vmap(flat)), names, sum(math.prod(shapes[key]) for key in own))


def _elements(name: str, shape: tuple[int, ...]) -> list[str]:
    return [f"{name}[{','.join(map(str, index))}]" if index else name for index in np.ndindex(shape)]
