"""Times the installed Python package beside Java, a bare JAX loop and POT. The two sides of each take turns.

Usage: clients.py POT_SCRIPT GERMAN_CREDIT_JSON ROUNDS JAVA_COMMAND...
CPU time is that of this process and all its children, from Linux's /proc.
"""

import collections
import dataclasses
import json
import os
import runpy
import subprocess
import sys
import time
from pathlib import Path

import jax
import networkx as nx
import numpy as np

import mixrate

WARMING_CALLS = 1000
TIMED_CALLS = 200
TIMED_WIDTHS = 6


def cpu_seconds():
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[1]) == os.getpid():
            ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def timed(work, calls=1):
    """The wall and CPU milliseconds of a call."""
    children = cpu_seconds()
    wall, own = time.perf_counter(), time.process_time()
    for _ in range(calls):
        work()
    wall, own = time.perf_counter() - wall, time.process_time() - own
    return 1000 * np.array([wall, own + cpu_seconds() - children]) / calls


def compare(measure, target, rounds, ours, theirs, figure):
    """Each side gives its wall and CPU time. The figure is taken within each round."""
    times = np.array([(ours(), theirs()) for _ in range(rounds)])
    for k, clock in enumerate(("wall", "CPU")):
        a, b = times[:, 0, k], times[:, 1, k]
        figures = figure(a, b)
        spread = f"{np.median(figures):.2f} ({figures.min():.2f} to {figures.max():.2f})"
        print(f"| {measure}, {clock} | {np.median(a):.1f} | {np.median(b):.1f} | {spread} | {target} |", flush=True)


def warm_rate(java, rounds):
    with subprocess.Popen(java, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as loop:

        def in_java(calls):
            print(calls, file=loop.stdin, flush=True)
            return float(loop.stdout.readline())

        def in_python():
            return mixrate.rate(target="normal(0, 1)", sampler="rwm(step=0.5)", threads=1).rate

        timed(in_python, WARMING_CALLS)
        assert in_java(WARMING_CALLS) == in_python()
        compare(
            "Warm `rate` less Java's",
            "at most 2 ms",
            rounds,
            lambda: timed(in_python, TIMED_CALLS),
            lambda: timed(lambda: in_java(TIMED_CALLS)) / TIMED_CALLS,
            np.subtract,
        )


def german_credit(path):
    data = json.loads(Path(path).read_text())
    features = np.array(data["features"], float)
    design = np.column_stack([(features - features.mean(axis=0)) / features.std(axis=0), np.ones(data["N"])])
    bad = np.array(data["bad"], float)

    def log_density(w):
        score = design @ w
        return (bad * score - jax.numpy.logaddexp(0, score)).sum() - w @ w / 2

    return log_density, design.shape[1]


def jax_density(path, rounds):
    """The whole command, against a loop over as many batches of each width."""
    jax.config.update("jax_enable_x64", True)
    log_density, dimension = german_credit(path)
    model = mixrate.from_jax(log_density, dimension)
    widths = collections.Counter()

    def counted(x):
        widths[len(x)] += 1
        return model.function(x)

    flags = {"sampler": "mala(step=0.5)", "mass": "diagonal", "lag": 400, "pairs": 200}
    mixrate.burnin(model=dataclasses.replace(model, function=counted), **flags)
    timed(lambda: mixrate.burnin(model=model, **flags), 2)
    bare = jax.jit(jax.vmap(jax.value_and_grad(log_density)))
    busiest = sorted(widths, key=lambda width: -width * widths[width])[:TIMED_WIDTHS]
    points = {
        width: jax.numpy.asarray(np.random.default_rng(0).normal(0, 0.3, (width, dimension))) for width in busiest
    }

    def loop():
        each = {}
        for width, x in points.items():
            jax.block_until_ready(bare(x))
            each[width] = timed(lambda x=x: jax.block_until_ready(bare(x)), 20_000 // max(64, width)) / width
        return sum(
            count * width * each[min(each, key=lambda near: abs(near - width))] for width, count in widths.items()
        )

    gradients = sum(width * count for width, count in widths.items())
    compare(
        f"Speed on German credit over JAX's; {gradients:,} gradients, most at the width {busiest[0]}",
        "at least 0.8",
        rounds,
        lambda: timed(lambda: mixrate.burnin(model=model, **flags)),
        loop,
        lambda ours, theirs: theirs / ours,
    )


def graph_curvature(script, rounds):
    pot = runpy.run_path(script)
    graph = nx.barabasi_albert_graph(10_005, 5, seed=1)
    edges = list(graph.edges)

    def ours():
        return mixrate.curvature(graph=graph).to_frame()["kappa"]

    def theirs():
        return pot["curvatures"](edges, 0.5, pot["fast"])

    timed(ours, 20)
    np.testing.assert_allclose(ours(), theirs(), atol=1e-9)
    compare(
        f"Speed of curvature over POT's; {len(edges):,} edges",
        "at least 10",
        rounds,
        lambda: timed(ours, 5),
        lambda: timed(theirs),
        lambda ours, theirs: theirs / ours,
    )


if __name__ == "__main__":
    print("| Measure | From Python, ms | Yardstick, ms | Median (range) | Target |\n|---|---|---|---|---|")
    warm_rate(sys.argv[4:], int(sys.argv[3]))
    graph_curvature(sys.argv[1], int(sys.argv[3]))
    jax_density(sys.argv[2], int(sys.argv[3]))
