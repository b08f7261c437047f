"""Graphs and matrices in memory."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import mixrate

WEATHER = np.array([[0.9, 0.1], [0.2, 0.8]])


@pytest.mark.parametrize("weights", ["ignore", "length", "affinity"])
@pytest.mark.parametrize("directed", [False, True])
def test_a_graph_gives_what_its_file_does(tmp_path, weights, directed):
    graph = nx.karate_club_graph()
    graph = nx.DiGraph(graph.edges(data=True)) if directed else graph
    graph.add_node("alone")
    nx.write_graphml(graph, tmp_path / "graph.graphml")
    held, filed = (
        mixrate.curvature(graph=source, weights=weights, directed=directed).to_dict()
        for source in (graph, tmp_path / "graph.graphml")
    )
    assert {**held, "graph": None} == {**filed, "graph": None}


def test_a_frame_names_the_graphs_own_nodes():
    graph = nx.grid_2d_graph(2, 3)
    answer = mixrate.curvature(graph=graph)
    frame = answer.to_frame()
    assert list(zip(frame["source"], frame["target"], strict=True)) == list(graph.edges)
    assert list(answer.to_frame("nodes")["x"]) == list(graph)


@pytest.mark.parametrize(
    "path",
    [
        nx.path_graph(4),
        nx.to_numpy_array(nx.path_graph(4)),
        nx.to_scipy_sparse_array(nx.path_graph(4)),
        nx.to_pandas_adjacency(nx.path_graph(4)),
        nx.to_pandas_edgelist(nx.path_graph(4)),
        [(0, 1), (1, 2), (2, 3)],
        nx.path_graph(4).edges,
    ],
)
def test_every_form_of_a_path(path):
    answer = mixrate.curvature(graph=path)
    assert answer.to_frame()[["source", "target", "kappa"]].values.tolist() == [[0, 1, 0.5], [1, 2, 0], [2, 3, 0.5]]
    assert answer.notes == []


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, scipy.sparse.csr_array, pd.DataFrame])
def test_every_form_of_a_matrix(form):
    assert mixrate.rate(matrix=form(WEATHER)).rate == pytest.approx(0.7)
    # From the state 0 the distance is 0.7^n / 3.
    assert mixrate.burnin(matrix=form(WEATHER), start=0, tolerance=0.01).steps == 10


def test_a_proof_about_an_array_is_verified(tmp_path):
    proved = mixrate.rate(matrix=WEATHER, prove=tmp_path / "proof.json")
    verified = mixrate.verify(tmp_path / "proof.json")
    assert verified.rate == proved.rate == pytest.approx(0.7, abs=1e-3)
    assert verified._repr_html_() is None


def test_distances_are_matched_by_name():
    names = ["a", "b", "c"]
    chain = pd.DataFrame([[0.5, 0.5, 0], [0.25, 0.5, 0.25], [0, 0.5, 0.5]], names, names)
    metric = pd.DataFrame([[0, 1, 4], [1, 0, 3], [4, 3, 0]], names, names)
    ordered = mixrate.curvature(matrix=chain, metric=metric).to_frame()
    assert mixrate.curvature(matrix=chain, metric=metric.iloc[::-1, ::-1]).to_frame().equals(ordered)
    assert ordered["kappa"][0] == pytest.approx(0)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"graph": nx.karate_club_graph()}, 'weights="length"'),
        ({"graph": nx.path_graph(3), "weights": "length"}, "no weight"),
        ({"graph": nx.Graph([(1, "1")])}, "two nodes have the name"),
        ({"graph": np.array([[0, np.nan], [1, 0]]), "weights": "ignore"}, "missing"),
        ({"matrix": WEATHER.T}, "transposed"),
        ({"matrix": np.ones((2, 3))}, r"shape \(2, 3\)"),
        ({"matrix": WEATHER + 1j}, "real numbers"),
        ({"matrix": pd.DataFrame(WEATHER, ["a", "b"], ["b", "a"])}, "same order"),
    ],
)
def test_bad_input_is_refused_with_its_cause(flags, cause):
    with pytest.raises(mixrate.InputError, match=cause):
        mixrate.curvature(**flags)
