"""Invents a rule of solitaire, finds what it conserves, and lets that settle a puzzle.

python invent_a_rule.py [PLACE_VALUES.svg]
"""

import sys

import chipfire
from chipfire import solitaire

# A pair steps to the next square and loses a counter, or one counter skips a square.
RULES = solitaire.Rules(capacity=2, moves={"step": [-2, 1], "skip": [-1, 0, 1]})


def main(path: str = "place_values.svg") -> None:
    start = solitaire.Position("2100/1110/0120/0001", RULES)
    counts = start.invariants()
    for count in counts:
        print(f"Modulo {count.modulus}, the start counts {count.value}.")
    counts.save(path)

    # No move changes any of them.
    for move in start.legal_moves():
        assert all(count.weigh(start.play(move)) == count.value for count in counts)

    finishes = start.finishes()
    print("The counts allow a last counter on", *finishes.allowed_by_invariants or ())
    print("Play can leave one on", *finishes.squares)

    barred = next(square for square in start if square not in finishes.squares)
    for square in finishes.squares[0], barred:
        answer = solitaire.Puzzle(start, finish=square).solve()
        assert chipfire.verify(answer)
        print(f"\n{answer}")


if __name__ == "__main__":
    main(*sys.argv[1:])
