"""Files from other programs, read through Python."""

import io
import pickle
import random
import warnings

import networkx as nx
import numpy as np
import pytest
from scipy.io import mmwrite

import chipfire
from chipfire import InputError, chipchip, solitaire
from chipfire.sandpile import Config, Graph


def write_matrix_market(graph, path):
    with open(path, "wb") as file:
        mmwrite(file, nx.to_scipy_sparse_array(graph, dtype=int))


def write_npy(graph, path):
    with open(path, "wb") as file:
        np.save(file, nx.to_numpy_array(graph, dtype=bool))


@pytest.mark.filterwarnings("ignore:every edge is listed once")
@pytest.mark.parametrize(
    "write",
    [
        nx.write_gml,
        nx.write_graphml,
        nx.write_pajek,
        nx.write_adjlist,
        nx.write_edgelist,
        write_matrix_market,
        write_npy,
    ],
)
def test_a_saved_graph_has_the_group_that_it_had(write, tmp_path):
    for seed in range(8):
        drawn = nx.cycle_graph(9)
        drawn.add_edges_from(random.Random(seed + k).sample(range(9), 2) for k in range(seed))
        write(drawn, tmp_path / "graph")
        assert Graph.read(tmp_path / "graph").group().order == Graph(drawn).group().order


def test_a_note_is_a_warning_at_the_line_of_the_call():
    with pytest.warns(UserWarning, match="once in each direction") as caught:
        graph = Graph.parse("a b\nb a\nb c\nc b\n")
    assert caught[0].filename == __file__
    assert not graph.is_directed
    with pytest.warns(UserWarning, match="`sink`"):
        assert Graph.parse("a b\nb sink\n").sink == "a"
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Graph.parse("a b\nb sink\n", sink="sink").sink == "sink"


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_row_of_text_keeps_its_order_through_a_pickle():
    graph = Graph.parse(",oak,fir,ash\noak,0,1,1\nfir,1,0,1\nash,1,1,0\n", sink="oak")
    for copy in (graph, pickle.loads(pickle.dumps(graph))):
        assert dict(Config(copy, "5,7")) == {"fir": 5, "ash": 7}
        assert dict(Config(copy, [5, 7])) == {"ash": 5, "fir": 7}


def test_an_array_in_a_file_may_hold_float16(tmp_path):
    saved = io.BytesIO()
    np.save(saved, np.array([[1, 2], [3, 2048]], np.float16))
    (tmp_path / "chips.npy").write_bytes(saved.getvalue())
    assert list(Config.read(Graph("grid:2x2"), tmp_path / "chips.npy").values()) == [1, 2, 3, 2048]


def test_a_key_names_the_symbols_of_a_board():
    with pytest.raises(InputError, match="key"):
        solitaire.Puzzle.parse("PPH\n", "peg")
    assert str(solitaire.Puzzle("PPH", "peg", key="P=peg,H=hole").start) == "110"


def test_a_solution_that_was_found_comes_with_an_unknown():
    with chipfire.limits(memory="16M"), pytest.raises(chipfire.LimitError) as stopped:
        solitaire.Puzzle("english").solve(shortest=True)
    assert len(stopped.value.partial.moves) == 31


def test_the_rule_of_regions_gives_its_reason():
    proof = chipchip.Puzzle("2 1").solve().proof
    assert (proof.kind, proof.positions) == ("search", 0)
    assert proof.reason["kind"] == "trapped"
