"""Times chipfire beside other programs. `scripts/compare-sandpiles` runs this.

chipfire is timed as a whole process, and each peer for its computation alone.
"""

import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import flint
import networkx as nx

# passagemath must be loaded before any module of Sage.
import sage.all__sagemath_graphs  # noqa: F401
from sage.graphs.graph import Graph
from sage.sandpiles.sandpile import Sandpile

SINK = 0


def grid(side: int) -> nx.MultiGraph:
    """The grid whose border leads to the sink, with cells numbered from 1."""
    cells = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side), 1)
    graph = nx.MultiGraph(cells)
    graph.add_edges_from((SINK, v) for v in cells for _ in range(4 - cells.degree(v)))
    return graph


def random_graph(vertices: int, edges: int) -> nx.Graph:
    """The connected one with the least seed."""
    graphs = (nx.gnm_random_graph(vertices, edges, seed) for seed in range(1000))
    return next(graph for graph in graphs if nx.is_connected(graph))


def laplacian(graph: nx.Graph) -> list[list[int]]:
    others = range(1, len(graph))
    return [
        [graph.degree(v) if v == w else -graph.number_of_edges(v, w) for w in others]
        for v in others
    ]


def flint_factors(graph: nx.Graph) -> list[str]:
    form = flint.fmpz_mat(laplacian(graph)).snf()
    return [str(form[i, i]) for i in range(form.nrows()) if form[i, i] != 1]


def pari_factors(graph: nx.Graph) -> list[str]:
    rows = ";".join(",".join(map(str, row)) for row in laplacian(graph))
    script = f"print(Vecrev(matsnf([{rows}], 4)))"
    done = subprocess.run(
        ["gp", "-q", "-s", "2G"], input=script, text=True, capture_output=True, check=True
    )
    return [str(factor) for factor in json.loads(done.stdout)]


def sage_identity(graph: nx.Graph) -> dict[str, int]:
    weighted = [(v, w, graph.number_of_edges(v, w)) for v, w in set(graph.edges())]
    identity = Sandpile(Graph(weighted, weighted=True), SINK).identity()
    return {str(vertex): int(chips) for vertex, chips in identity.items()}


def compare(
    title: str, graph: nx.Graph, command: str, key: str, peer: Callable[[nx.Graph], object]
) -> None:
    edges = "".join(f"{v} {w}\n" for v, w in graph.edges())
    line = [sys.argv[1], "sandpile", command, "-", "--json"]
    times = []
    for _ in range(7):
        start = time.perf_counter()
        done = subprocess.run(line, input=edges, text=True, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    start = time.perf_counter()
    expected = peer(graph)
    theirs, ours = time.perf_counter() - start, statistics.median(times)
    if json.loads(done.stdout)[key] != expected:
        sys.exit(f"{title}: the answers differ")
    print(f"{title}: {ours:.3f} s against {theirs:.1f} s, {theirs / ours:.0f}x", flush=True)


def main() -> None:
    factors = ("group", "invariant_factors")
    compare("Group of a random graph, FLINT", random_graph(800, 2400), *factors, flint_factors)
    if shutil.which("gp"):
        compare("Group of the 30 x 30 grid, PARI", grid(30), *factors, pari_factors)
    else:
        print("PARI is left out, since `gp` is not installed.")
    compare("Identity of the 50 x 50 grid, Sage", grid(50), "identity", "chips", sage_identity)


if __name__ == "__main__":
    main()
