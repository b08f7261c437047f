"""Graphs and matrices in memory."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import mixrate

WEATHER = np.array([[0.9, 0.1], [0.2, 0.8]])
STACKED = nx.to_pandas_adjacency(nx.path_graph(4)).stack().rename_axis(["source", "target"]).reset_index(name="weight")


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
        nx.to_pandas_edgelist(nx.path_graph(4)).rename_axis("edge"),
        pd.DataFrame({"u": [0, 1, 2], "v": [1, 2, 3], "weight": 1}),
        pd.DataFrame({"a": [0, 1, 2], "b": [1, 2, 3], "count": 1}, [3, 5, 9]),
        STACKED.query("weight > 0 and source < target"),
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


def test_distances_without_labels_are_matched_by_order():
    names = [2, 0, 1]
    chain = pd.DataFrame([[0.5, 0.5, 0], [0.25, 0.5, 0.25], [0, 0.1, 0.9]], names, names)
    # On a line W1 is the area between the two distribution functions.
    kappas = mixrate.curvature(matrix=chain, metric=abs(np.subtract.outer([0, 1, 4], [0, 1, 4]))).to_frame()["kappa"]
    assert list(kappas) == pytest.approx([0, 1 - 3.2 / 4, 1 - 2.2 / 3])


@pytest.mark.parametrize(("kind", "directed"), [(nx.MultiGraph, False), (nx.MultiDiGraph, True)])
def test_the_affinities_of_parallel_edges_add(kind, directed):
    graph = kind([(0, 1), (0, 1), (1, 2, {"weight": 3}), (2, 0)])
    ours, summed = (
        mixrate.curvature(graph=source, weights="affinity", directed=directed).to_frame("nodes")["meanKappa"]
        for source in (graph, nx.to_numpy_array(graph))
    )
    assert list(ours) == pytest.approx(list(summed))


def test_a_graphs_edges_keep_their_order_and_their_weights():
    graph = nx.Graph([("c", "a", {"weight": 2}), ("b", "b", {"weight": 1}), ("b", "c", {"weight": 5})])
    graph.add_weighted_edges_from([("d", "a", 1), ("d", "b", 3)])
    listed = [edge for edge in graph.edges(data=True) if edge[0] != edge[1]]
    view = nx.restricted_view(graph, [], [])
    ours, *others = (mixrate.curvature(graph=each, weights="affinity").to_frame() for each in (graph, listed, view))
    assert list(zip(ours["source"], ours["target"], strict=True)) == [edge[:2] for edge in listed]
    assert all(list(other["kappa"]) == pytest.approx(list(ours["kappa"])) for other in others)


@pytest.mark.parametrize("counts", [[[0, 2], [2, 0]], [[2, 1, 0], [1, 2, 1], [0, 1, 2]], [[10, 3], [4, 8]]])
def test_a_small_table_of_counts_is_an_adjacency_matrix(counts):
    assert mixrate.curvature(graph=counts, weights="affinity", directed=True).states == len(counts)


def test_a_tuple_names_a_node():
    square = nx.grid_2d_graph(2, 2)
    assert mixrate.curvature(pair=((0, 0), (0, 1)), graph=square).pairs[0].kappa == 0.5
    assert mixrate.burnin(graph=square, start=(0, 0)).steps == mixrate.burnin(graph=nx.cycle_graph(4), start=0).steps


@pytest.mark.parametrize(
    "triangle",
    [
        ((0, 1, 1), (1, 0, 1), (1, 1, 0)),
        pd.DataFrame(1 - np.eye(3), columns=["0", "1", "2"]),
        scipy.sparse.coo_array(([True] * 7 + [False], ([0, 0, 0, 1, 1, 2, 2, 2], [1, 1, 2, 0, 2, 0, 1, 2]))),
    ],
)
def test_every_form_of_a_triangle(triangle):
    assert list(mixrate.curvature(graph=triangle).to_frame()["kappa"]) == [0.75] * 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"graph": nx.karate_club_graph()}, 'weights="length"'),
        ({"graph": nx.path_graph(3), "weights": "length"}, "no weight"),
        ({"graph": nx.Graph([(1, "1")])}, "two nodes have the name"),
        ({"graph": np.array([[0, np.nan], [1, 0]]), "weights": "ignore"}, "missing"),
        ({"graph": [(0, 1), ("1", 2)]}, "two nodes have the name"),
        ({"graph": [(0, 1), (1, np.nan)]}, "missing"),
        ({"graph": np.ma.masked_array(1 - np.eye(3), np.eye(3)[::-1])}, "missing"),
        ({"graph": pd.DataFrame(2 - 2 * np.eye(4), columns=list("abcd")), "weights": "ignore"}, "adjacency matrix"),
        ({"graph": pd.DataFrame({"x": [1, 0, 1], "y": [0, 1, 0]})}, "adjacency matrix"),
        ({"graph": nx.to_pandas_adjacency(nx.cycle_graph("abcde")).reset_index(), "weights": "ignore"}, "adjacency"),
        ({"graph": nx.to_pandas_adjacency(nx.cycle_graph(300)).reset_index(), "weights": "ignore"}, "adjacency"),
        ({"graph": [[0, 1], [1, 2]], "weights": "ignore"}, "list of 2 edges"),
        ({"graph": pd.DataFrame([[0, 1, 1.5], [1, 2, 2], [2, 3, 3]]), "weights": "ignore"}, "list of 3 edges"),
        ({"graph": nx.to_pandas_edgelist(nx.path_graph(5)).assign(w=7).set_index("source")}, "labels of its rows"),
        ({"graph": pd.DataFrame({"w": [1, 2, 3], "b": [2, 3, 1]})}, "which hold nodes"),
        ({"graph": pd.DataFrame({"b": [1, 2, 3], "weight": 1}, [4, 2, 7])}, "which hold nodes"),
        ({"graph": pd.DataFrame({"x": [5, 2, 7], "y": [3, 4, 9]}, list("abc"))}, "labels of its rows"),
        ({"graph": pd.DataFrame({"a": [5, 6], "b": [6, 7]}).reset_index(), "weights": "ignore"}, "which hold nodes"),
        ({"graph": pd.DataFrame(2 - 2 * np.eye(4)).assign(node=list("abcd")), "weights": "ignore"}, "which hold nodes"),
        ({"graph": STACKED, "weights": "ignore"}, "every pair"),
        ({"graph": list(STACKED.itertuples(index=False)), "weights": "ignore"}, "every pair"),
        ({"graph": STACKED.query("source < target"), "weights": "ignore"}, "every pair"),
        ({"graph": np.array([[10, 20, 1], [20, 30, 1], [30, 40, 1]]), "weights": "ignore"}, "list of 3 edges"),
        ({"graph": nx.path_graph(3).adjacency()}, "two ends of an edge"),
        ({"graph": pd.crosstab(pd.Series(list("abcc")), pd.Series(list("xyxx")))}, "square"),
        ({"graph": pd.DataFrame([[0, 1, 2]], columns=list("aab"))}, "same name"),
        ({"matrix": pd.DataFrame(WEATHER).loc[[1, 0]]}, "same order"),
        ({"matrix": pd.DataFrame(WEATHER)[[1, 0]]}, "same order"),
        ({"matrix": pd.DataFrame(WEATHER, [0, 1], [1, 2])}, "same names"),
        ({"matrix": WEATHER.T}, "transposed"),
        ({"matrix": np.ones((2, 3))}, r"shape \(2, 3\)"),
        ({"matrix": WEATHER + 1j}, "real numbers"),
        ({"matrix": pd.DataFrame(WEATHER, ["a", "b"], ["b", "a"])}, "same order"),
    ],
)
def test_bad_input_is_refused_with_its_cause(flags, cause):
    with pytest.raises(mixrate.InputError, match=cause):
        mixrate.curvature(**flags)
