"""JAX, NumPyro, PyMC and CmdStanPy, each against the same model in Stan."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import mixrate

Y = np.array([28.0, 8, -3])
STAN = """
    data { vector[3] y; }
    parameters { real<lower=0> tau; real<lower=0, upper=1> p; vector[3] z; }
    transformed parameters { vector[3] theta = tau * z; }
    model { tau ~ cauchy(0, 5); p ~ beta(2, 3); z ~ std_normal(); y ~ normal(theta + p, 10); }"""
POINTS = [[0.3, -1.1, 0.5, 0.7, -0.2], [-1, 0.4, 0, 2, 1]]


@pytest.fixture
def agrees(program):
    def compare(model):
        ours = mixrate.inspect(model=model, at=POINTS)
        stan = mixrate.inspect(model=program(STAN), data={"y": Y}, at=POINTS)
        assert ours.coordinate_labels == ["log(tau)", "logit(p)", "z[0]", "z[1]", "z[2]"]
        assert ours.outputs[-3:] == ["theta[0]", "theta[1]", "theta[2]"]
        for a, b in zip(ours.points, stan.points, strict=True):
            assert a.gradient == pytest.approx(b.gradient, rel=1e-12)
            assert a.values == pytest.approx(b.values, rel=1e-12)
            assert a.log_density - ours.log_density == pytest.approx(b.log_density - stan.log_density, rel=1e-12)

    return compare


def test_a_jax_function_runs_in_double_precision_and_leaves_jax_as_it_was():
    model = mixrate.from_jax(lambda x: -jnp.cosh(x).sum(), 2)
    assert mixrate.inspect(model=model, at=[0.1, 1]).gradient == pytest.approx(-np.sinh([0.1, 1]), rel=1e-14)
    plain = mixrate.Density(jax.vmap(jax.value_and_grad(lambda x: -x @ x / 3)), 2)
    assert mixrate.inspect(model=plain, at=[1, 0]).log_density == -1 / 3
    assert jnp.ones(1).dtype == np.float32


def test_every_width_sees_the_same_data():
    data = {"mean": 1.0}
    model = mixrate.from_jax(lambda x: -((x - data["mean"]) ** 2).sum() / 2, 2)
    mixrate.inspect(model=model)
    data["mean"] = 5.0
    assert mixrate.inspect(model=model, at=np.zeros((100, 2))).points[0].gradient == [1, 1]


def test_data_that_change_in_place_change_no_density_and_no_output():
    import numpyro

    def model(y):
        mu = numpyro.sample("mu", numpyro.distributions.Normal())
        numpyro.deterministic("residual", y - mu)
        numpyro.sample("y", numpyro.distributions.Normal(mu), obs=y)

    y = Y.copy()
    models = [mixrate.from_jax(lambda x: -((x - y) ** 2).sum() / 2, 1), mixrate.from_numpyro(model, y)]
    models.append(mixrate.from_jax(jax.jit(lambda x: -((x - y) ** 2).sum() / 2), 1))
    y += 100
    slopes = [mixrate.inspect(model=each, at=[[0.0]]).points[0] for each in models]
    assert np.hstack([point.gradient for point in slopes]) == pytest.approx([Y.sum()] * 3)
    means = mixrate.sample(model=models[1]).to_frame()["mean"]
    assert list(means) == pytest.approx([Y.sum() / 4, *(Y - Y.sum() / 4)], abs=0.1)


def test_a_position_names_the_draws():
    means = np.arange(4.0).reshape(2, 2)
    model = mixrate.from_jax(
        lambda p: -50 * (((p["w"] - means) ** 2).sum() + (p["a"] + 5) ** 2), position={"w": means, "a": 0}
    )
    draws = mixrate.sample(model=model, draws=1000).to_draws()
    assert draws["w"].mean(axis=(0, 1)) == pytest.approx(means, abs=0.03)
    assert draws["a"].mean() == pytest.approx(-5, abs=0.03)


def test_numpyro(agrees):
    import numpyro
    import numpyro.distributions as dist

    def schools(y):
        tau = numpyro.sample("tau", dist.HalfCauchy(5))
        p = numpyro.sample("p", dist.Beta(2, 3))
        with numpyro.plate("schools", 3):
            theta = numpyro.deterministic("theta", tau * numpyro.sample("z", dist.Normal()))
            numpyro.sample("y", dist.Normal(theta + p, 10), obs=y)

    agrees(mixrate.from_numpyro(schools, y=Y))


def test_a_simplex_has_fewer_coordinates_than_values():
    import numpyro
    import numpyro.distributions as dist

    model = mixrate.from_numpyro(lambda: numpyro.sample("w", dist.Dirichlet(np.array([2.0, 3, 5]))))
    assert model.dimension == 2
    assert mixrate.sample(model=model).to_draws()["w"].mean(axis=(0, 1)) == pytest.approx([0.2, 0.3, 0.5], abs=0.01)


def test_a_discrete_site_is_summed_out_and_nothing_shows_its_prior():
    pytest.importorskip("funsor")
    import numpyro
    import numpyro.distributions as dist

    def mixture():
        shift = numpyro.sample("shift", dist.Normal())
        z = numpyro.sample("z", dist.Bernoulli(0.3), infer={"enumerate": "parallel"})
        numpyro.sample("y", dist.Normal(numpyro.deterministic("mean", shift * z)), obs=2.0)

    model = mixrate.from_numpyro(mixture)
    assert model.outputs.names == ["shift"]
    with jax.enable_x64():
        log_density = float(model.function(np.ones((1, 1)))[0][0])
    assert log_density == pytest.approx(np.log((0.7 * np.exp(-2) + 0.3 * np.exp(-0.5)) / (2 * np.pi)) - 0.5)


def test_pymc(agrees):
    import pymc as pm

    with pm.Model() as schools:
        tau = pm.HalfCauchy("tau", 5)
        p = pm.Beta("p", 2, 3)
        theta = pm.Deterministic("theta", tau * pm.Normal("z", shape=3))
        pm.Normal("y", theta + p, 10, observed=Y)
    agrees(mixrate.from_pymc(schools))


def test_pymc_keeps_double_precision_in_a_cholesky_factor():
    import pymc as pm

    with pm.Model() as factor:
        pm.LKJCholeskyCov("c", n=2, eta=2, sd_dist=pm.Exponential.dist(1.0))
    points = np.array([[0.3, -1.1, 0.7], [-0.6, 0.2, 1.3]])
    own = factor.compile_logp(mode="FAST_COMPILE")
    first, second = (own({factor.value_vars[0].name: point}) for point in points)
    ours = mixrate.inspect(model=mixrate.from_pymc(factor), at=points).points
    assert ours[0].log_density - ours[1].log_density == pytest.approx(first - second, rel=1e-12)


def test_pymcs_checks_of_parameters_hold():
    import pymc as pm

    with pm.Model():
        pm.Bernoulli("y", pm.Normal("p", 0.5, shape=2), observed=[1, 1])
        model = mixrate.from_pymc()
        pm.Poisson("count", 3)
        with pytest.raises(mixrate.InputError, match="marginalise out count"):
            mixrate.from_pymc()
    inside, outside = mixrate.inspect(model=model, at=[[0.5, 0.5], [0.5, 1.5]]).points
    assert inside.log_density is not None
    assert outside.log_density is None


def test_a_cmdstanpy_fit(program, tmp_path):
    import cmdstanpy

    model = cmdstanpy.CmdStanModel(stan_file=program(STAN), cpp_options={"O": "0", "PRECOMPILED_HEADERS": "false"})
    cmdstanpy.write_stan_json(str(tmp_path / "data.json"), {"y": Y})
    filed, held = (model.sample(data, seed=1, show_progress=False) for data in (tmp_path / "data.json", {"y": Y}))
    answer = mixrate.check(filed)
    assert answer.divergences == pytest.approx(filed.divergences.sum() / 4000)
    assert answer.ess == pytest.approx(filed.summary()["ESS_bulk"].drop("lp__").min(), rel=0.02)
    with pytest.raises(mixrate.InputError, match=r"check\(fit, data="):
        mixrate.check(held)
    assert mixrate.check(held, data={"y": Y}).ess == answer.ess
