"""Checks what is particular to Python: its types, and the cells that the bridge keeps."""

import os
import sys
from collections.abc import Callable

import golly as g


def raises(kind: type[Exception], call: Callable[..., object], *arguments: object) -> bool:
    """Says whether a call raises an error of some kind."""
    try:
        call(*arguments)
    except kind:
        return True
    return False


class Phases(list[int]):
    """A list whose indexing means something else, as that of glife's patterns does."""

    def __getitem__(self, index: object) -> int:
        """Returns what is no coordinate."""
        return 99


assert g.transform(Phases([1, 2]), 0, 0) == [1, 2]

# Neither of these may reach the pipes.
print("printed")
os.write(1, b"written\n")
assert input("Name? ") == "Ada" and sys.stdin.readline() == "more\n"

g.putcells(tuple(g.parse("b2o$2o$bo!")))
g.run(100)
assert (g.getpop(), g.hash(g.getrect()), g.empty()) == ("121", 1657029160, 0)
assert g.getpos() == ["0", "0"] and g.getcolor("paste") == [255, 0, 0]
g.setclipstr("x = 3, y = 2, rule = 23/3/4\r\nA.C!")
assert g.getclip() == [3, 2, 0, 0, 1, 2, 0, 3, 0]

# A cell that has been read or written is right after every kind of change.
g.new("")
assert g.getcell(-1, 0) == 0
for x in (-1, 0, 1):
    g.setcell(x, 0, True)
assert g.getcell(-1, 0) == 1
g.run(1)
assert (g.getcell(-1, 0), g.getcell(0, -1)) == (0, 1)
g.addlayer()
assert g.getcell(0, -1) == 0
g.setrule("23/3/4:P300,300")
assert raises(RuntimeError, g.setcell, 150, 0, 1) and raises(RuntimeError, g.getcell, 0, -151)
assert raises(RuntimeError, g.setcell, 0, 0, 4) and raises(TypeError, g.setcell, 0.5, 0, 1)
squares = [(x, y) for y in range(-150, 150) for x in range(-150, 150)]
for x, y in squares:
    g.setcell(x, y, (x * y) % 4)
assert all(g.getcell(x, y) == (x * y) % 4 for x, y in squares)
assert g.getcells([1, 1, 3, 1]) == [1, 1, 1, 2, 1, 2, 3, 1, 3]

g.setcell(0, 0, 3)
g.exit("done")
