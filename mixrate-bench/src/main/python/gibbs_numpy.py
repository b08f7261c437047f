"""The samplers of examples/gibbs in NumPy, vectorised over chains and observations.

gibbs_numpy.py FOLDER NAME speed    sweeps for each CPU second, at the best number of chains
gibbs_numpy.py FOLDER NAME laws     the stationary law of one quantity, and its burn-in from 1
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from scipy.special import expit, gammaln, log_ndtr, ndtr, ndtri

rng = np.random.default_rng(1)
folder = Path(sys.argv[1])
regression = json.loads((folder / "regression.json").read_text())
sample = json.loads((folder / "sample.json").read_text())
X, y, success = (np.array(regression[key], float) for key in ("X", "y", "success"))
points, wait = np.array(sample["y"]), np.array(sample["wait"])
N, K = X.shape
XX, Xy = X.T @ X, X.T @ y
OUTER = (X[:, :, None] * X[:, None, :]).reshape(N, K * K)
V = np.linalg.inv(XX + np.eye(K) / 100)
L = np.linalg.cholesky(V)
SIGN = 2 * success - 1
CUT = 0.64


def normal_with_precision(precision, score, scale=1.0):
    factor = np.linalg.cholesky(precision)
    noise = (factor @ rng.standard_normal((len(precision), K, 1))) * scale
    return np.linalg.solve(precision, score[:, None] + noise)[..., 0]


def polya_gamma(c):
    """PG(1, c), by Devroye's alternating series as in Polson, Scott and Windle (2013)."""
    z = np.abs(c).ravel() / 2
    decay = np.pi**2 / 8 + z * z / 2
    right = np.log(np.pi / 2 / decay) - decay * CUT
    root = np.sqrt(CUT)
    left = np.log(2) + np.logaddexp(log_ndtr((CUT * z - 1) / root) - z, log_ndtr(-(CUT * z + 1) / root) + z)
    draws, todo = np.empty_like(z), np.arange(len(z))
    while len(todo):
        beyond = rng.random(len(todo)) < expit(right[todo] - left[todo])
        x = CUT + rng.standard_exponential(len(todo)) / decay[todo]
        x[~beyond] = truncated_inverse_gaussian(z[todo[~beyond]])
        q = np.exp(np.where(beyond, -(np.pi**2) * x, -4 / x))
        kept = rng.random(len(todo)) < 1 - 3 * q + 5 * q**3 - 7 * q**6
        draws[todo[kept]] = x[kept] / 4
        todo = todo[~kept]
    return draws.reshape(c.shape)


def truncated_inverse_gaussian(z):
    draws, todo = np.empty_like(z), np.arange(len(z))
    while len(todo):
        small = z[todo] < 1 / CUT
        x = ndtri(rng.random(len(todo)) * ndtr(-1 / np.sqrt(CUT))) ** -2.0
        x[~small] = rng.wald(1 / z[todo[~small]], 1)
        kept = np.where(small, rng.standard_exponential(len(todo)) > z[todo] ** 2 * x / 2, x < CUT)
        draws[todo[kept]] = x[kept]
        todo = todo[~kept]
    return draws


def probit(beta):
    mean = beta @ X.T
    z = mean - SIGN * ndtri(rng.random(mean.shape) * ndtr(SIGN * mean))
    return z @ X @ V + rng.standard_normal(beta.shape) @ L.T


def logistic(beta):
    precision = (polya_gamma(beta @ X.T) @ OUTER).reshape(-1, K, K) + np.eye(K) / 100
    return normal_with_precision(precision, X.T @ (success - 0.5))


def squares(beta):
    return y @ y - 2 * beta @ Xy + ((beta @ XX) * beta).sum(1)


def lasso(state):
    sigma = np.sqrt(state[:, K:])
    weight = rng.wald(sigma / np.abs(state[:, :K]), 1)
    beta = normal_with_precision(XX + weight[:, :, None] * np.eye(K), Xy, sigma[:, :, None])
    total = squares(beta) + (weight * beta**2).sum(1)
    return np.c_[beta, total / 2 / rng.standard_gamma((N + K) / 2, len(state))]


def spike_and_slab(state):
    beta, sigma2 = state[:, :K].copy(), state[:, K]
    for k in range(K):
        beta[:, k] = 0
        variance = 1 / (XX[k, k] / sigma2 + 1)
        centre = variance * (Xy[k] - beta @ XX[k]) / sigma2
        included = rng.random(len(state)) < expit((np.log(variance) + centre**2 / variance) / 2)
        beta[:, k] = included * (centre + np.sqrt(variance) * rng.standard_normal(len(state)))
    return np.c_[beta, (1 + squares(beta) / 2) / rng.standard_gamma(1 + N / 2, len(state))]


def mixture(state):
    first, other, weight = state[:, :1], state[:, 1:2], state[:, 2:]
    odds = np.log(weight / (1 - weight)) + (other - first) * (points - (first + other) / 2)
    second = rng.random(odds.shape) * (1 + np.exp(-odds)) < 1
    count, total = second.sum(1), second @ points
    precision = np.c_[N - count, count] + 1 / 9
    mu = rng.normal(np.c_[points.sum() - total, total] / precision, precision**-0.5)
    return np.c_[mu, rng.beta(1 + count, 1 + N - count)]


def metropolis(state):
    shape = state[:, 0]
    rate = rng.gamma(1 + N * shape, 1 / (0.1 + wait.sum()))
    proposal = shape * np.exp(0.1 * rng.standard_normal(len(state)))
    gain = (proposal - shape) * (N * np.log(rate) + np.log(wait).sum() - 0.1) - N * (gammaln(proposal) - gammaln(shape))
    accepted = -rng.standard_exponential(len(state)) < gain + np.log(proposal / shape)
    return np.c_[np.where(accepted, proposal, shape), rate]


def ising(state):
    up = state.T.reshape(10, 10, -1).copy()
    level = rng.logistic(size=up.shape) + 2
    for i in range(10):
        for j in range(10):
            up[i, j] = up[i - 1, j] + up[i - 9, j] + up[i, j - 1] + up[i, j - 9] > level[i, j]
    return up.reshape(100, -1).T


# Each sweep, its start, and the quantity whose law is reported.
SAMPLERS = {
    "probit": (probit, np.ones(K), lambda x: x[:, 1]),
    "logistic": (logistic, np.ones(K), lambda x: x[:, 1]),
    "lasso": (lasso, np.ones(K + 1), lambda x: x[:, 3]),
    "spike_and_slab": (spike_and_slab, np.ones(K + 1), lambda x: x[:, 1]),
    "mixture": (mixture, np.array([0, 1, 0.5]), lambda x: x[:, :2].min(1)),
    "metropolis": (metropolis, np.ones(2), lambda x: x[:, 0]),
    "ising": (ising, np.ones(100), lambda x: x[:, 0]),
}


def speed(sweep, start):
    rates = []
    for chains in (32, 256, 4096):
        state, sweeps, began = sweep(np.tile(start, (chains, 1))), 0, time.process_time()
        while time.process_time() - began < 0.3:
            state, sweeps = sweep(state), sweeps + chains
        rates.append(sweeps / (time.process_time() - began))
    return {"sweepsPerSecond": max(rates)}


def laws(sweep, start, quantity, chains, steps):
    state = np.tile(start, (chains, 1))
    values = [quantity(state)]
    for _ in range(steps):
        state = sweep(state)
        values.append(quantity(state))
    late = np.sort(np.ravel(values[steps // 2 :]))
    quantiles = late.reshape(chains, -1).mean(1)
    distances = np.array([np.abs(np.sort(now) - quantiles).mean() / late.std() for now in values])
    return {"mean": late.mean(), "sd": late.std(), "steps": int(np.flatnonzero(distances > 0.1)[-1] + 1)}


sampler = SAMPLERS[sys.argv[2]]
if sys.argv[3] == "speed":
    print(json.dumps(speed(*sampler[:2])))
else:
    print(json.dumps(laws(*sampler, 4096, 400 if sys.argv[2] == "metropolis" else 40)))
