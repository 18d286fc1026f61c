"""Against Sage's sandpiles, on random graphs. `scripts/compare-sage` runs this."""

import random
from fractions import Fraction

import pytest

from chipfire import chipchip, dots, sandpile, solitaire

sage = pytest.importorskip("sage.all__sagemath_graphs")
Sandpile = pytest.importorskip("sage.sandpiles.sandpile").Sandpile
SandpileConfig = pytest.importorskip("sage.sandpiles.sandpile").SandpileConfig


def random_graph(rng):
    """Connected, with several kinds of label; directed or not, and weighted or with repeats."""
    size, is_weighted = rng.randint(2, 7), rng.random() < 0.4
    label = rng.choice([sage.Integer, lambda v: f"v{v}", lambda v: (v % 2, v)])
    kind = rng.choice([sage.Graph, sage.DiGraph])
    graph = kind(loops=True, multiedges=not is_weighted, weighted=is_weighted)
    pairs = [(v, (v + 1) % size) for v in range(size)]
    pairs += [(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randint(0, 2 * size))]
    for v, w in pairs:
        graph.add_edge(label(v), label(w), sage.Integer(rng.randint(1, 3)) if is_weighted else None)
    return graph, label(rng.randrange(size))


def as_set(configs):
    return {frozenset(config.items()) for config in configs}


@pytest.mark.parametrize("seed", range(200))
def test_the_two_agree(seed):
    rng = random.Random(seed)
    drawn, sink = random_graph(rng)
    theirs, ours = Sandpile(drawn, sink), sandpile.Graph(drawn, sink)
    for other in sandpile.Graph(theirs), sandpile.Graph(theirs.dict(), sink):
        assert (other.reduced_laplacian() == ours.reduced_laplacian()).all()
    assert sandpile.Graph(drawn).sink == Sandpile(drawn).sink()

    assert list(ours.vertices) == theirs.nonsink_vertices()
    assert ours.reduced_laplacian().tolist() == list(map(list, theirs.reduced_laplacian()))
    assert ours.max_stable() == dict(theirs.max_stable())
    assert ours.identity() == dict(theirs.identity())
    assert ours.burning_config() == dict(theirs.burning_config())
    assert ours.group().order == theirs.group_order()
    assert list(ours.group().invariant_factors) == [n for n in theirs.invariant_factors() if n > 1]
    if ours.group().order < 200:
        assert as_set(ours.recurrents()) == as_set(theirs.recurrents())
        assert as_set(ours.superstables()) == as_set(theirs.superstables())

    chips = SandpileConfig(theirs, {v: sage.Integer(rng.randrange(12)) for v in ours.vertices})
    config = sandpile.Config(ours, chips)
    assert set(config.legal_moves()) == set(chips.unstable())
    stable, odometer = chips.stabilize(with_firing_vector=True)
    assert config.stabilization().odometer == dict(odometer)
    assert config.stabilize() == dict(stable)
    assert config.stabilize().is_recurrent() == stable.is_recurrent()
    assert config.equivalent_recurrent() == dict(chips.equivalent_recurrent())
    assert config.add(config) == dict(chips & chips)
    assert config.order() == chips.order()


def test_the_numbers_and_matrices_of_sage():
    five, grid = sage.Integer(5), sandpile.Graph("grid:2x2")
    assert chipchip.Sorting.stack(five).odds() == Fraction(1, 5)
    assert sandpile.Config(grid, five**99)[sage.Integer(1), sage.Integer(2)] == 5**99
    assert five * sandpile.Config(grid, 1) == sandpile.Config(grid, five / 1)
    assert str(sandpile.Config(grid, sage.matrix([[1, 2], [3, 4]]))) == "12/34"
    assert str(sandpile.Config(grid, sage.vector([1, 2, 3, 4]))) == "12/34"
    assert sandpile.Graph(sage.graphs.PetersenGraph().adjacency_matrix()).group().order == 2000
    assert str(solitaire.Position(sage.matrix([[2, 0, 0], [1, -1, 0]]))) == "200/1.0"
    assert dots.write(1 / (five + 1)).numeral == "0.1(6)"
