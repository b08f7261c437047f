"""Models that are Python functions. Each takes a batch of points as the rows of an array."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from numpy.typing import ArrayLike

from ._packed import Floats


@dataclass(frozen=True)
class Outputs:
    """What a draw shows, as a function from (n, d) points to (n, len(names)) values.

    The first ``parameters`` names are the model's parameters, and the rest are derived from them.
    """

    function: Callable[[Floats], ArrayLike]
    names: Sequence[str]
    parameters: int | None = None


@dataclass(frozen=True)
class Density:
    """A density on R^d, known up to a constant, to be given as ``model``.

    Attributes:
        function: From an (n, d) array to the n log densities and the (n, d) gradients, in double precision.
            Where the density is zero its log is -inf.
        dimension: d.
        names: Of the coordinates. By default x[0], x[1] and so on.
        labels: The coordinates as people should read them, such as log(tau).
        outputs: What a draw shows, if that is not its coordinates.
        cost: About how many arithmetic operations one gradient takes. It sets the default budget.
        name: What answers call the model.
    """

    function: Callable[[Floats], tuple[ArrayLike, ArrayLike]]
    dimension: int
    _: KW_ONLY
    names: Sequence[str] | None = None
    labels: Sequence[str] | None = None
    outputs: Outputs | None = None
    cost: float | None = None
    name: str | None = None


@dataclass(frozen=True)
class Update:
    """One step of your own chain, to be given as ``model``.

    Attributes:
        function: From (n, d) states and (n, draws) standard normal draws to the (n, d) next states.
            It must take all its randomness from those draws.
        dimension: d.
        draws: How many standard normal draws one step takes.
        names: Of the coordinates. By default x[0], x[1] and so on.
        bounds: A pair of a lower and an upper bound for each coordinate, with None where there is none.
        smooth: Whether the step is smooth in the state and the draws: no test, branch or discrete draw.
            Only then can it get a rate that holds from every start, and an upper limit on W(x).
        cost: About how many arithmetic operations one step takes. It sets the default budget.
        name: What answers call the update.
    """

    function: Callable[[Floats, Floats], ArrayLike]
    dimension: int
    draws: int
    _: KW_ONLY
    names: Sequence[str] | None = None
    bounds: Sequence[tuple[float | None, float | None]] | None = None
    smooth: bool = False
    cost: float | None = None
    name: str | None = None


def name_of(function: object) -> str:
    name = getattr(function, "__name__", "<lambda>")
    return "a Python function" if name == "<lambda>" else f"the function {name}"
