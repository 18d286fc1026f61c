"""Surveys the sandpile groups of random graphs: how often is the group cyclic?

python survey_groups.py [SCHEDULER] needs NetworkX. Given the address of a Dask scheduler, it runs
there, to the same result.
"""

import sys
from collections import Counter

import networkx as nx

from chipfire import sandpile

VERTICES, GRAPHS = 30, 1000


def rank(graph: sandpile.Graph) -> int:
    """The fewest generators of its group."""
    return len(graph.group().invariant_factors)


def main(scheduler: str | None = None) -> None:
    graphs = (nx.gnp_random_graph(VERTICES, 0.5, seed) for seed in range(GRAPHS))
    connected = filter(nx.is_connected, graphs)
    if scheduler is None:
        ranks = Counter(sandpile.survey(rank, connected))
    else:
        from distributed import Client

        with Client(scheduler) as client:
            ranks = Counter(sandpile.survey(rank, connected, client=client))

    print(f"{ranks.total():,} connected graphs on {VERTICES} vertices")
    for generators, count in sorted(ranks.items()):
        print(f"rank {generators}: {count / ranks.total():6.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
