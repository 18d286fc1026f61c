"""Redoes James Propp's experiment: do random explosions sort a tall stack one time in three?

python one_third.py [PLOT.png] needs Matplotlib.
"""

import sys

from matplotlib.figure import Figure

from chipfire.chipchip import Sorting

EXACT, SAMPLED, GAMES = range(3, 11, 2), range(11, 33, 2), 20_000


def main(path: str = "one_third.png") -> None:
    exact = [Sorting.stack(bubbles).odds() for bubbles in EXACT]
    for bubbles, odds in zip(EXACT, exact, strict=True):
        print(f"{bubbles:2} bubbles: {float(odds):.4f}, exactly")

    shares, below, above = [], [], []
    for bubbles in SAMPLED:
        played = Sorting.stack(bubbles).trials(GAMES, seed=bubbles)
        share, (low, high) = played.successes / played.trials, played.interval
        print(f"{bubbles:2} bubbles: {share:.4f}, from {low:.4f} to {high:.4f}")
        shares.append(share)
        below.append(share - low)
        above.append(high - share)

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    axes.axhline(1 / 3, color="grey", linestyle="--", label="1/3")
    axes.plot(EXACT, [float(odds) for odds in exact], "s", label="exact")
    axes.errorbar(SAMPLED, shares, [below, above], fmt="o", label=f"{GAMES:,} games, 95% interval")
    axes.set(xlabel="bubbles in the stack", ylabel="chance of ending sorted")
    axes.set_xticks(range(3, SAMPLED.stop, 4))
    axes.legend()
    figure.savefig(path)
    print(f"Wrote {path}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
