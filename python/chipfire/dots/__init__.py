"""Exploding Dots, James Tanton's machines for place value, arithmetic and algebra.

A value is an `int` or a `Fraction`. In the machine "1:x" it is a polynomial, as text.

>>> division = dots.calc("277 / 12")
>>> division.result, division.remainder
(23, 1)
>>> dots.write(10, "2:3").numeral, dots.read("3|12|-4")
('2101', 416)
>>> dots.calc("1 / (1 - x - x^2)", "1:x", terms=5).result
'1 + x + 2x^2 + 3x^3 + 5x^4'
"""

from ._boxes import Boxes, read
from ._calculation import Calculation, Frame, Step, calc, write

__all__ = ["Boxes", "Calculation", "Frame", "Step", "calc", "read", "write"]
