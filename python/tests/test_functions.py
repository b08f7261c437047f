"""Densities and updates that are NumPy functions."""

import numpy as np
import pytest

import mixrate
from mixrate import Density, Update

WALK = {"target": "normal(0, 1)", "sampler": "rwm(step=2)"}


def own_test(x, z, where=True):
    """An update that rejects by uniform draws of its own."""
    rejects = np.random.default_rng().uniform(size=(len(x), 1)) < 0.1
    return np.where(rejects & where, x, x / 2 + 5 + z)


def normal(x):
    return -(x**2).sum(axis=1) / 2, -x


def cancelling(x, n=1e6):
    """The standard normal law, as that of a scaled mean from the sums of n data and of their squares."""
    mu = 10 + x / np.sqrt(n)
    return -(100 * n - 20 * n * mu + n * mu**2).sum(axis=1) / 2, -x


def noise(x):
    """Errors that change with the last bits of x, as those from a nearly singular matrix do."""
    return 2e-8 * np.sin(1e9 * np.sin(1e15 * x))


def bracket(function, sampler, dimension=2):
    at = [[0.3] * dimension, [-1.1] * dimension]
    frame = mixrate.profile(model=Density(function, dimension), sampler=sampler, mass="identity", at=at).to_frame()
    return [*frame["wLower"], *frame["wUpper"]]


@pytest.mark.parametrize(
    "function", [lambda x: cancelling(x, 1e7), lambda x: normal(x + noise(x)), lambda x: (normal(x)[0] + 1e10, -x)]
)
def test_rounding_in_double_precision_changes_no_bracket(function):
    assert bracket(function, "ula(step=1)") == pytest.approx([0.5] * 4, abs=1e-3)
    assert bracket(function, "mala(step=1)") == pytest.approx(bracket(normal, "mala(step=1)"), abs=1e-3)


def test_rounding_in_the_log_density_is_nothing_to_a_step_that_never_reads_it():
    assert bracket(lambda x: cancelling(x, 1e10), "ula(step=1)") == pytest.approx([0.5] * 4, abs=1e-3)


def test_a_noisy_density_in_one_dimension_is_simulated():
    assert bracket(cancelling, "ula(step=1)", 1) == pytest.approx([0.5] * 4)


def test_rounding_that_swamps_the_differences_leaves_no_upper_end():
    ours, exact = (bracket(function, "rwm(step=1)") for function in (lambda x: cancelling(x, 1e10), normal))
    assert np.isnan(ours[2:]).all()
    assert np.less(ours[:2], exact[:2]).all()


def test_a_noisy_update_keeps_its_rate():
    answer = mixrate.rate(model=Update(lambda x, z: x / 2 + noise(x) + z, 2, 2, smooth=True))
    assert answer.rate == pytest.approx(0.5, abs=0.01)


def test_check_takes_a_density():
    answer = mixrate.check(model=Density(normal, dimension=2), warmup=150, draws=1200, budget=1e6)
    assert answer.verdict == "sound"
    assert "<svg" in answer.to_html()


def test_one_dimension_gets_the_exact_methods():
    flags = {"sampler": "mala(step=1)", "at": [-1, 0.3, 2]}
    ours = mixrate.profile(model=Density(normal, 1), mass="identity", **flags).to_frame()
    assert list(ours["w"]) == pytest.approx(list(mixrate.profile(target="normal(0, 1)", **flags).to_frame()["w"]))


def test_one_dimension_takes_its_own_name_and_a_number_as_its_mass():
    ours = mixrate.runlength(model=Density(normal, 1, names=["s"]), sampler="rwm(step=4)", mass=0.25, of="s^2")
    assert ours.steps == pytest.approx(mixrate.runlength(**WALK, of="x^2").steps, rel=1e-3)


def test_an_output_is_not_taken_for_the_coordinate_of_its_name():
    model = Density(normal, 1, outputs=mixrate.Outputs(lambda x: 10 * x, ["x"]))
    assert mixrate.inspect(model=model).coordinate_labels == ["unconstrained(x)"]
    ours = mixrate.runlength(model=model, sampler="rwm(step=2)", mass="identity", of="x", error=1, budget=1e6)
    assert ours.steps == pytest.approx(mixrate.runlength(**WALK, error=0.1).steps, rel=0.3)


def test_what_a_function_masks_is_no_density():
    model = Density(lambda x: ((np.ma.log(x) - x)[:, 0] - x[:, 1] ** 2, np.c_[1 / x[:, 0] - 1, -2 * x[:, 1]]), 2)
    inside, outside = mixrate.inspect(model=model, at=[[1, 0], [-1, 0]]).points
    assert (inside.log_density, outside.log_density) == (-1, None)


def test_the_threads_change_nothing():
    one, two = (mixrate.sample(model=Density(normal, 2, names=["a", "b"]), threads=n, draws=400) for n in (1, 2))
    assert np.array_equal(one.to_draws()["b"], two.to_draws()["b"])


def test_an_update_has_a_rate_only_if_it_is_declared_smooth():
    def halve(x, z):
        return x / 2 + z

    smooth = mixrate.rate(model=Update(halve, 2, 2, smooth=True))
    assert smooth.rate_lower <= 0.5 <= smooth.rate < 0.51
    unknown = mixrate.rate(model=Update(halve, 2, 2), budget=1e6)
    assert (unknown.verdict, unknown.rate) == ("undecided", None)
    assert unknown.bulk_rate == pytest.approx(0.5, abs=0.05)


def test_a_dict_starts_an_update():
    flags = {"model": Update(lambda x, z: x / 2 + z, 2, 2), "pairs": 100}
    assert mixrate.burnin(**flags, start={"x": [3, 90]}).distance == mixrate.burnin(**flags, start=[3, 90]).distance


def test_an_exception_comes_back_as_itself():
    failure = ZeroDivisionError("mine")
    calls = iter(range(200))

    def failing(x):
        if next(calls, None) is None:
            raise failure
        return normal(x)

    with pytest.raises(ZeroDivisionError) as raised:
        mixrate.rate(model=Density(failing, 2), sampler="mala(step=1)")
    assert raised.value is failure
    assert raised.traceback[-1].name == "failing"
    assert mixrate.inspect(model=Density(normal, 2), at=[1, 2]).log_density == -2.5


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (Density(lambda x: normal(x)[0], 3), "gave 1 array"),
        (Density(lambda x: None, 3), "gave 0 arrays"),
        (Density(lambda x: (normal(x)[0], -x.T), 3), r"gradients of the shape \(3, 4\)"),
        (Density(lambda x: (-(x**2).sum() / 2, -x), 3), r"log densities of the shape \(\)"),
        (Density(lambda x: normal(x.astype(np.float32)), 3), "double precision"),
        (Density(lambda x: (normal(x)[0], -x * [1, 1.01, 1]), 3), r"disagrees with differences.*x\[1\]"),
        (Density(lambda x: (normal(x - 9)[0], np.where(x > 4, 2, 1) * (9 - x)), 3), "disagrees with differences"),
        (Density(lambda x: normal(x - x.mean(axis=0)), 3), "same point"),
        (Density(lambda x: (normal(x)[0], -x.astype(np.float32).astype(float)), 2), "errors.*of its gradient"),
        (Density(lambda x: (normal(300 * x.astype(np.float32))[0].astype(float), -9e4 * x), 2), "in its log density"),
        (Density(lambda x: (normal(x)[0] + 1e5 * noise(x[:, 0]), -x), 2), "errors.*in its log density"),
        (Density(lambda x: (normal(x - 300)[0], (300 - x.astype(np.float32)).astype(float)), 2), "of its gradient"),
        (Density(lambda x: (cancelling(x)[0], -1.1 * x), 2), "disagrees with differences"),
        (Update(lambda x, z: (x / 2).astype(np.float32) + z, 2, 2), "rounding errors"),
        (Update(own_test, 2, 2), "random numbers of its own"),
        (Density(normal, 0), "dimension"),
        (Density(normal, 2, names=["a", "a"]), "2 different names"),
        (Update(lambda x, z: x / 2 + np.random.default_rng().normal(size=x.shape), 2, 2), "random numbers of its own"),
        (Update(lambda x, z: x / 2 + z, 2, 2, bounds=[(0, None)] * 2), "outside its bounds"),
    ],
)
def test_a_faulty_function_is_refused_with_the_cause(model, cause):
    with pytest.raises(mixrate.InputError, match=cause):
        mixrate.sample(model=model)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (-abs(x).sum(axis=1), -np.sign(x)),
        lambda x: (normal(x)[0] + 1e9, -x),
        lambda x: (np.log(1 - np.tanh(x) ** 2).sum(axis=1), -2 * np.tanh(x)),
        lambda x: (normal(x * 1e4)[0], -x * 1e8),
        lambda x: (np.where((x > 0).all(axis=1), -x.sum(axis=1), -np.inf), -np.ones_like(x)),
    ],
)
def test_kinks_walls_and_scales_are_no_faults(function):
    assert mixrate.sample(model=Density(function, 2), draws=400).draws == 400


def test_an_update_is_checked_again_where_its_chain_goes():
    with pytest.raises(mixrate.InputError, match="random numbers of its own"):
        mixrate.runlength(model=Update(lambda x, z: own_test(x, z, x > 3), 2, 2), budget=1e6)


def test_a_function_cannot_call_mixrate():
    with pytest.raises(mixrate.MixrateError, match="cannot call"):
        mixrate.inspect(model=Density(lambda x: mixrate.commands(), 2))
