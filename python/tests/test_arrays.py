"""Masked arrays and narrow floats, wherever NumPy's numbers are taken."""

import numpy as np
import pytest
from scipy import sparse

import chipfire
from chipfire import InputError, chipchip, dots, solitaire, swine
from chipfire.sandpile import Config, Graph

pytestmark = pytest.mark.filterwarnings("error")

GRID, LINE = Graph("grid:2x2"), Graph("line:2")


class Stored:
    """Gives its array only when it is asked, as a variable of netCDF does."""

    def __init__(self, array):
        self.array = array

    def __len__(self):
        return len(self.array)

    def __array__(self, dtype=None, copy=None):
        return self.array


# Each takes an array such as `PLAIN`, and reads its first entry. In `SMALL` that cannot be large.
COUNTS = {
    "chips": lambda a: Config(GRID, a),
    "flat chips": lambda a: Config(GRID, a.ravel()),
    "stored chips": lambda a: Config(GRID, Stored(a)),
    "rows of chips": lambda a: Config(GRID, list(a)),
    "stored rows": lambda a: Config(GRID, map(Stored, a)),
    "lists of chips": lambda a: Config(GRID, [list(row) for row in a]),
    "a list of chips": lambda a: Config(LINE, list(a[0])),
    "a dict of chips": lambda a: Config(LINE, {1: a[0, 0]}),
    "one count": lambda a: Config(GRID, a[0, 0]),
    "no dimensions": lambda a: Config(GRID, a[:1, :1].reshape(())),
    "a list of no dimensions": lambda a: Config(LINE, [a[:1, :1].reshape(()), 1]),
    "a sum": lambda a: Config(GRID) + a,
    "a factor": lambda a: Config(GRID, 1) * a[0, 0],
    "coordinates": lambda a: GRID.group().coordinates(a),
    "a matrix": lambda a: Graph(a).edges(),
    "a multiplicity": lambda a: Graph([(0, 1, a[0, 0])]),
    "boxes": lambda a: dots.Boxes(a[0]),
    "a number": lambda a: dots.write(a[0, 0]),
    "a seed": lambda a: GRID.random_recurrent(seed=a[0, 0]),
    "a weighted count": lambda a: swine.Position("00").invariants()[0].weigh({1: a[0, 0]}),
}
SMALL = {
    "a crowd": lambda a: swine.Crowd(a[0]),
    "pens": lambda a: swine.Position(a[0], "carry", 3),
    "bubbles": lambda a: chipchip.Position(a[0]),
    "columns": lambda a: chipchip.Sorting([[], a[0], []]),
    "a move": lambda a: chipchip.Position("- 12 -").play(a[0]),
    "a change": lambda a: solitaire.Rules(2, {"hop": [-2, *a[0]]}),
}
TAKERS = COUNTS | SMALL
PLAIN = np.array([[1, 2], [2, 1]])


@pytest.mark.parametrize("name", TAKERS)
def test_a_masked_entry_is_refused(name):
    for dtype in int, float, object:
        with pytest.raises(InputError, match="cannot be masked"):
            TAKERS[name](np.ma.array(PLAIN, dtype, mask=[[1, 0], [0, 0]]))


@pytest.mark.parametrize("name", TAKERS)
def test_an_empty_mask_and_a_narrow_float_change_nothing(name):
    masked = np.ma.array(PLAIN), np.ma.array(PLAIN, mask=False)
    for array in *masked, PLAIN.astype("f2"), PLAIN.astype("f4"), PLAIN.astype(np.longdouble):
        assert TAKERS[name](array) == TAKERS[name](PLAIN)


def test_a_masked_value_is_no_vertex_and_no_limit():
    hidden = np.ma.array(1, mask=True)
    assert (hidden, 1) not in GRID.vertices
    for call in lambda: Graph("cycle:3", hidden), lambda: chipfire.limits(time=hidden):
        with pytest.raises(InputError, match="cannot be masked"):
            call()


def test_the_sink_of_a_torus_may_be_masked():
    torus = Graph("torus:2x2")
    assert Config(torus, np.ma.array(PLAIN, mask=[[1, 0], [0, 0]])) == Config(torus, PLAIN)


def test_a_masked_square_is_missing():
    rows = np.ma.array([[2, 0, 0], [1, 1, 0]], mask=[[0, 0, 0], [0, 1, 0]])
    by_name = {f"{'abc'[x]}{y + 1}": rows[y, x] for y, x in np.ndindex(2, 3)}
    for board in rows, rows.astype("f2"), list(rows), [list(row) for row in rows], by_name:
        assert solitaire.Position(board) == solitaire.Position("200/1.0")


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize(("dtype", "bits"), [("f2", 11), ("f4", 24)])
def test_a_narrow_float_counts_as_the_number_that_it_holds(name, dtype, bits):
    wide = np.array([[2**bits + 2, 2], [2, 1]])
    assert COUNTS[name](wide.astype(dtype)) == COUNTS[name](wide)


def test_a_sparse_matrix_of_narrow_floats():
    assert Graph(sparse.csr_array(PLAIN.astype("f4"))) == Graph(PLAIN)
