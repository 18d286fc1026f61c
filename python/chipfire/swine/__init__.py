"""Swine in a Line, James Propp's game of pigs that jump out of crowded pens.

Two players take turns to put a pig in a pen. A `GraphPosition` takes the game to any graph, and a
`Crowd` tries every order of jumps.

>>> answer = swine.Position("110011111").solve()
>>> answer.winner, answer.winning_moves
('next', (7,))
"""

from ._crowd import Crowd
from ._graph import GraphAnswer, GraphPosition
from ._position import Answer, Position, Turn, table

__all__ = ["Answer", "Crowd", "GraphAnswer", "GraphPosition", "Position", "Turn", "table"]
