"""Flags, data and answers."""

import pickle

import numpy as np
import pandas as pd
import pytest

import mixrate

WALK = {"target": "normal(0, 1)", "sampler": "rwm(step=0.5)"}
ULA = {"target": "normal(0, 1)", "sampler": "ula(step=1)"}


def test_every_command_has_a_function():
    assert len(mixrate.commands()) >= 11
    assert set(mixrate.commands()) - set(mixrate.__all__) == set()
    assert "adapt_delta" in mixrate.flags("check")


@pytest.mark.parametrize("command", mixrate.commands())
def test_a_function_runs_its_own_command(command):
    with pytest.raises(mixrate.InputError, match=f"^{command} has no flag"):
        getattr(mixrate, command)(no_such_thing=1)


def test_an_answer_has_attributes_a_frame_a_text_and_a_page():
    answer = mixrate.rate(**WALK)
    assert answer.rate == pytest.approx(0.9177, abs=5e-5)
    assert answer.rate_lower == answer.rateLower == answer["rateLower"] == answer.to_dict()["rateLower"]
    assert answer.to_frame()["rate"][0] == answer.rate
    assert repr(answer).startswith("The chain converges at rate 0.9177")
    assert "<svg" in answer.to_html()
    assert "&lt;svg" in answer._repr_html_()
    assert not hasattr(answer, "rte")


def test_an_answer_outlives_the_process_and_can_be_pickled():
    answer = mixrate.profile(**ULA, at=[0, 1])
    mixrate.close()
    assert answer._repr_html_() is None
    assert pickle.loads(pickle.dumps(answer)).to_dict() == answer.to_dict()


def test_sequences_are_the_values_of_a_flag():
    assert [point.x for point in mixrate.profile(**ULA, at=np.array([1 / 3, 2e-7])).points] == [1 / 3, 2e-7]
    assert list(mixrate.profile(**ULA, range=(0, 1, 3)).to_frame()["w"]) == pytest.approx([0.5] * 3)
    assert len(mixrate.curvature(**ULA, pair=(0, 1)).pairs) == 1
    assert [pair.y for pair in mixrate.curvature(**ULA, pair=[(0, 1), (2, 3)]).pairs] == [1, 3]
    samplers = ["rwm(step=2)", "mala(step=1)"]
    assert list(mixrate.compare(target="normal(0, 1)", sampler=samplers).to_frame()["sampler"]) == samplers


def test_a_dict_is_data(program):
    model = program("""
        data { matrix[2, 3] A; array[2] int flag; vector[2] y; int on; real most; real third; }
        parameters { vector<upper=most>[5] x; }
        model { target += dot_product(x, [A[1, 2], flag[1], y[2], on, third]); }""")
    data = {
        "A": np.asfortranarray(np.arange(6).reshape(2, 3)),
        "flag": np.array([True, False]),
        "y": pd.Series([4.0, 7.0]),
        "on": True,
        "most": np.inf,
        "third": np.float64(1 / 3),
    }
    assert mixrate.inspect(model=model, data=data).gradient == [1, 1, 7, 1, 1 / 3]
    with pytest.raises(mixrate.InputError, match="third"):
        mixrate.inspect(model=model, data={**data, "third": None})


def test_a_dict_is_a_start_and_an_array_a_mass(program):
    model = program("parameters { real<lower=0> s; real m; } model { s ~ lognormal(0, 1); m ~ normal(0, 1); }")
    flags = {"model": model, "sampler": "mala(step=1)", "mass": np.array([1, 0.5]), "pairs": 100}
    answer = mixrate.burnin(**flags, start={"s": 1, "m": 3})
    assert answer.inverse_metric == [1, 0.5]
    assert answer.distance == mixrate.burnin(**flags, start=[0, 3]).distance


def test_draws_go_to_arviz(program):
    import arviz

    model = program("""
        parameters { matrix[2, 3] m; }
        model { for (i in 1:2) for (j in 1:3) m[i, j] ~ normal(10 * i + j, 0.1); }""")
    answer = mixrate.sample(model=model)
    assert answer.to_draws()["m"].shape == (4, 1000, 2, 3)
    draws = answer.to_arviz()
    assert float(draws.posterior["m"][:, :, 0, 2].mean()) == pytest.approx(answer.summary["m[1,3]"].mean)
    assert float(arviz.rhat(draws)["m"][1, 0]) == pytest.approx(answer.summary["m[2,1]"].r_hat, abs=1e-3)
    assert int(draws.sample_stats["diverging"].sum()) == answer.divergences


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"targt": "normal(0, 1)"}, "did you mean target"),
        ({"target": "normal(0, 1)"}, 'sampler="rwm'),
        ({**WALK, "target": "nromal(0, 1)"}, "^target: "),
        ({**WALK, "json": True}, "no bearing"),
        ({**WALK, "prove": True}, "needs a name"),
        ({"model": lambda x: x}, "Density"),
        ({"model": "absent.stan"}, "no such file"),
    ],
)
def test_bad_input_is_refused_with_its_cause(flags, cause):
    with pytest.raises(mixrate.InputError, match=cause):
        mixrate.rate(**flags)
