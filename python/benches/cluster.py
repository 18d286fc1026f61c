"""Times jobs on a LocalCluster beside the same jobs on this machine's threads.

Each takes about a minute on two cores, and the results must be equal. Names choose among them.
"""

import os
import sys
from collections.abc import Callable
from time import perf_counter

import networkx as nx
from distributed import Client, LocalCluster

from chipfire import chipchip, sandpile, solitaire


def factors(graph: sandpile.Graph) -> tuple[int, ...]:
    return graph.group().invariant_factors


def survey(client: Client | None) -> object:
    kinds = [sandpile.Graph(nx.random_regular_graph(6, 500, seed)) for seed in range(20)]
    return list(sandpile.survey(factors, kinds * 50, client=client))


JOBS: dict[str, Callable[[Client | None], object]] = {
    "trials": lambda client: chipchip.Sorting.stack(101).trials(150_000, client=client),
    "avalanches": lambda client: sandpile.Graph("grid:64x64").avalanches(6 * 10**7, client=client),
    "solitaire": lambda client: solitaire.generate("cross", 20, 500, client=client),
    "chipchip": lambda client: chipchip.generate(15, 500, client=client),
    "survey": survey,
}


def main() -> None:
    options = {"n_workers": os.cpu_count(), "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        print("job         threads  cluster   added")
        for name in sys.argv[1:] or JOBS:
            results, times = [], []
            for way in None, client:
                began = perf_counter()
                results.append(JOBS[name](way))
                times.append(perf_counter() - began)
            assert results[0] == results[1], name
            added = times[1] / times[0] - 1
            print(f"{name:11} {times[0]:5.1f} s  {times[1]:5.1f} s  {added:+6.1%}", flush=True)


if __name__ == "__main__":
    main()
