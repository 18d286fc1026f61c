"""What users may rely on. A line may be added, but never changed or removed.

`SNAPSHOTS=overwrite pytest -k surface` renews it.
"""

import dataclasses
import inspect
import os
from pathlib import Path

import chipfire

SNAPSHOT = Path(__file__).parents[2] / "tests/surface/python.txt"


def call(function):
    """Without its annotations, which print differently in each version of Python."""
    own = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in own.parameters.values()]
    return str(inspect.Signature([one for one in bare if one.name != "self"]))


def members(kind):
    bases = [base for base in reversed(kind.__mro__) if base.__module__.startswith("chipfire")]
    found = {name: own for base in bases for name, own in vars(base).items()}
    if dataclasses.is_dataclass(kind):
        found |= {field.name: None for field in dataclasses.fields(kind)}
    hidden = {"__getstate__", "__setstate__", "__reduce__", "__post_init__", "__replace__"}
    hidden |= {"__setattr__", "__delattr__", "__subclasshook__"}
    for name, own in found.items():
        own = own.__func__ if isinstance(own, staticmethod | classmethod) else own
        is_special = name.startswith("__") and inspect.isfunction(own) and name not in hidden
        if name == "__init__":
            # A result with a private field is made only by the package.
            is_private = any(one.startswith("_") for one in inspect.signature(own).parameters)
            yield "" if is_private else call(own)
        elif is_special and "annotate" not in name:
            yield f".{name}"
        elif not name.startswith("_"):
            yield f".{name}{call(own) if inspect.isfunction(own) else ''}"


def lines(module):
    for name in module.__all__:
        own, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(own):
            yield from lines(own)
        elif inspect.isclass(own):
            yield path
            yield from (path + member for member in members(own))
        else:
            yield path + call(own)


def test_the_surface_is_as_it_was():
    found = "".join(f"{line}\n" for line in sorted(set(lines(chipfire))))
    if os.environ.get("SNAPSHOTS") == "overwrite":
        SNAPSHOT.write_text(found)
    assert found == SNAPSHOT.read_text()
