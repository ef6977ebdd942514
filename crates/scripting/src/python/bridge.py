"""Runs a Golly script, with a `golly` module whose functions call Lifescope.

The calls go down the pipes that start as standard input and output; `channel.rs` describes the
messages. The script itself prints to standard error, and reads its input from Lifescope.
"""

from __future__ import annotations

import _thread
import builtins
import io
import os
import re
import signal
import struct
import sys
import threading
import time
import traceback
import types
from array import array
from collections.abc import Callable
from typing import Any

HEAD = struct.Struct("=cq")
FLOAT = struct.Struct("=d")

# Cells are read in squares whose side is 2 to this power.
BLOCK_LEVEL = 4
BLOCK_MASK = (1 << BLOCK_LEVEL) - 1
# The most blocks that are kept, and the most numbers in a batch of cells to write.
MOST_BLOCKS = 1 << 15
LONGEST_BATCH = 3 << 16
# The seconds between chances for Lifescope to autosave, while the script makes no call.
DRAFT_INTERVAL = 0.3

# Apart from those that start with "get", these functions change no cells.
HARMLESS = {"doevent", "empty", "hash", "join", "numstates", "parse", "show", "transform", "update"}
# Golly has these only in Lua, so `from golly import *` must not bring them in.
LUA_ONLY = set("continue getfiles getgridtype geturl millisecs overlay ovtable".split())
LUA_ONLY |= {"savechanges", "settitle", "sleep"}
# Which argument of each function is a path.
PATH_ARGUMENTS = {"getfiles": 0, "load": 0, "open": 0, "save": 0, "store": 1}

# Lines that Python 3 cannot compile, and Python 2 could.
PYTHON_2_SYNTAX = re.compile(
    r"""\b(print|exec)\s+[^\s(=] | \bprint["'] | \bexcept\b.*,\s*\w+\s*: | \braise\s+\w+\s*,
    | <> | `.+` | \bur["'] | \b0\d+\b | \b(\d+|0x[\da-fA-F]+)L\b | \blambda\s*\(
    | \bdef\s+\w+\s*\((.*,)?\s*\(""",
    re.VERBOSE,
)
# The errors for names that only Python 2 had.
PYTHON_2_NAMES = re.compile(
    r"""name\ '(xrange|raw_input|execfile|unicode|unichr|long|basestring|reduce|cmp|file|reload)'
    | attribute\ '(has_key|iteritems|iterkeys|itervalues|maxint|maketrans|letters)'
    | named\ '(urllib2|cPickle|c?StringIO|Tkinter|Queue|ConfigParser|sets|__builtin__)'
    | from\ 'string' | '(izip|imap|ifilter)'""",
    re.VERBOSE,
)


class Exit(KeyboardInterrupt):
    """Ends the script with no error. In Golly too, `except Exception` does not catch that."""


def encode(value: Any) -> bytes:
    """Returns the bytes that stand for an argument."""
    if isinstance(value, (str, os.PathLike)):
        text = os.fspath(value).encode(errors="replace")
        return HEAD.pack(b"S", len(text)) + bytes(text)
    if value is None:
        return HEAD.pack(b"N", 0)
    if isinstance(value, (bytes, dict, set)):
        return HEAD.pack(b"O", 0)
    if hasattr(value, "__len__"):
        try:
            # A kind of list may give indexing another meaning, as glife's patterns do.
            numbers = array("q", value if type(value) in (list, array) else iter(value))
        except TypeError:
            numbers = array("q", map(int, value))
        return HEAD.pack(b"L", len(numbers)) + numbers.tobytes()
    if isinstance(value, int) or hasattr(value, "__index__"):
        return HEAD.pack(b"I", value)
    if hasattr(value, "__float__"):
        return b"F" + FLOAT.pack(value)
    return HEAD.pack(b"O", 0)


def message(name: str, *arguments: Any) -> bytes:
    """Returns the bytes of a call."""
    return HEAD.pack(b"T", 1 + len(arguments)) + b"".join(map(encode, (name, *arguments)))


class Lifescope:
    """The other end of the pipes, with the cells that have been read from it or are owed to it."""

    def __init__(self) -> None:
        """Takes the pipes away from standard input and output."""
        if sys.stdout:
            sys.stdout.flush()
        self.input = open(os.dup(0), "rb")
        self.output = open(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.lock = threading.RLock()
        # The thread that is in the middle of a call, which an interruption must not break off.
        self.caller: int | None = None
        self.is_stop_wanted = False
        self.has_stopped = False
        self.blocks: dict[tuple[int, int], bytearray] = {}
        self.batch = array("q")
        self.limits: list[int] = []

    def receive(self) -> Any:
        """Reads a value."""
        head = self.input.read(HEAD.size)
        if len(head) < HEAD.size:
            os._exit(1)
        letter, number = HEAD.unpack(head)
        if letter == b"I":
            return number
        if letter == b"S":
            return self.input.read(number).decode()
        if letter == b"L":
            return array("q", self.input.read(8 * number)).tolist()
        if letter == b"T":
            return [self.receive() for _ in range(number)]
        return FLOAT.unpack(head[1:])[0] if letter == b"F" else None

    def exchange(self, call: bytes, has_reply: bool) -> Any:
        """Sends the cells that are owed and then a call, and returns any reply."""
        with self.lock:
            self.caller = threading.get_ident()
            try:
                if self.batch:
                    # Another thread may be adding to it.
                    batch = self.batch[:]
                    del self.batch[: len(batch)]
                    self.output.write(message("_set_cells", batch))
                self.output.write(call)
                self.output.flush()
                return self.receive() if has_reply else None
            finally:
                self.caller = None

    def call(self, name: str, *arguments: Any) -> Any:
        """Calls a function, and returns its result."""
        kind, value = self.exchange(message(name, *arguments), True)
        if kind == "stop" or self.is_stop_wanted:
            self.stop()
        if kind == "ok":
            return value
        raise {"error": RuntimeError, "bad argument": TypeError}.get(kind, Exit)(value or "")

    def offer_drafts(self) -> None:
        """Sends the cells that are owed now and then, so that they can be autosaved."""
        while True:
            time.sleep(DRAFT_INTERVAL)
            with self.lock:
                if self.has_stopped:
                    return
                try:
                    self.exchange(message("_draft"), False)
                except OSError:
                    return

    def stop(self) -> None:
        """Interrupts the script, the first time. Its calls then work again, so it can tidy up."""
        if not self.has_stopped:
            self.has_stopped = True
            self.exchange(message("_interrupted"), False)
            raise KeyboardInterrupt

    def interrupt(self, *_: Any) -> None:
        """Handles Ctrl-C, at once or at the end of the call in hand."""
        self.is_stop_wanted = True
        if self.caller != threading.get_ident():
            self.stop()

    def function(self, name: str) -> Callable[..., Any]:
        """Returns one of Golly's functions."""
        is_harmless = name.startswith("get") or name in HARMLESS
        path_index = PATH_ARGUMENTS.get(name)

        def function(*given: Any) -> Any:
            """Calls Lifescope."""
            if not is_harmless:
                self.blocks.clear()
                self.limits = []
            if path_index is not None and len(given) > path_index:
                path = os.path.abspath(given[path_index])
                given = (*given[:path_index], path, *given[path_index + 1 :])
            return self.call(name, *given)

        function.__name__ = function.__qualname__ = name
        return function

    def read_limits(self) -> list[int]:
        """Finds out which cells may be read and written without a call for each."""
        self.limits = list(self.call("_limits"))
        return self.limits

    def getcell(self, x: Any, y: Any) -> int:
        """Returns the state of a cell."""
        left, top, right, bottom, _ = self.limits or self.read_limits()
        if not (type(x) is type(y) is int and left <= x < right and top <= y < bottom):
            if type(x) is not int or type(y) is not int:
                return self.getcell(whole(x), whole(y))
            return int(self.call("getcell", x, y))
        key = (x >> BLOCK_LEVEL, y >> BLOCK_LEVEL)
        block = self.blocks.get(key)
        if block is None:
            if len(self.blocks) == MOST_BLOCKS:
                self.blocks.clear()
            states = self.call("_block", x & ~BLOCK_MASK, y & ~BLOCK_MASK, BLOCK_MASK + 1)
            block = self.blocks[key] = bytearray(states)
        return block[(y & BLOCK_MASK) << BLOCK_LEVEL | x & BLOCK_MASK]

    def setcell(self, x: Any, y: Any, state: Any) -> None:
        """Sets the state of a cell."""
        if not type(x) is type(y) is type(state) is int:
            x, y, state = whole(x), whole(y), whole(state)
        left, top, right, bottom, states = self.limits or self.read_limits()
        if left <= x < right and top <= y < bottom and 0 <= state < states:
            self.batch.fromlist([x, y, state])
            if len(self.batch) >= LONGEST_BATCH:
                self.call("empty")
        else:
            self.call("setcell", x, y, state)
        block = self.blocks.get((x >> BLOCK_LEVEL, y >> BLOCK_LEVEL))
        if block is not None:
            block[(y & BLOCK_MASK) << BLOCK_LEVEL | x & BLOCK_MASK] = state

    def module(self, names: list[str]) -> types.ModuleType:
        """Returns the `golly` module, with the functions that have some names."""
        module = types.ModuleType("golly", "Golly's scripting functions, as Lifescope has them.")
        vars(module).update({name: self.function(name) for name in names})
        vars(module).update(getcell=self.getcell, setcell=self.setcell)
        vars(module).update(__all__=[name for name in names if name not in LUA_ONLY])
        return module

    def ask(self, prompt: object = "") -> str:
        """Stands in for `input`."""
        line = self.call("_input", str(prompt))
        if line is None:
            raise EOFError("there is no more input")
        return str(line)


class StandardInput(io.TextIOBase):
    """Stands in for `sys.stdin`."""

    def readline(self, size: Any = -1) -> Any:
        """Returns the next line, which is empty at the end."""
        try:
            return input() + "\n"
        except EOFError:
            return ""

    def read(self, size: Any = -1) -> str:
        """Returns all the lines that are left."""
        return "".join(iter(self.readline, ""))


def whole(number: Any) -> int:
    """Converts a whole number of another type, such as NumPy's."""
    if isinstance(number, (str, bytes)) or number != int(number):
        raise TypeError(f"{number!r} is not a whole number")
    return int(number)


def watch(stop_file: str) -> None:
    """Interrupts the script once a file exists, and ends Python if Lifescope has gone."""
    parent = os.getppid()
    has_interrupted = False
    while os.getppid() == parent:
        if not has_interrupted and os.path.exists(stop_file):
            has_interrupted = True
            if sys.platform == "win32":
                _thread.interrupt_main()
            else:
                # Only a real signal breaks off a sleep.
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        time.sleep(0.05)
    os._exit(1)


def run(script: str) -> None:
    """Runs a script as the main module."""
    with open(script, encoding="utf-8-sig", errors="replace") as file:
        source = file.read()
    module = types.ModuleType("__main__")
    module.__file__ = script
    sys.modules["__main__"] = module
    # Golly gives a script this name, and some scripts test for it.
    if re.search(r"""^[^#\n]*__name__\s*(==|in\b).*["']builtins["']""", source, re.MULTILINE):
        module.__name__ = "builtins"
    exec(compile(source, script, "exec", dont_inherit=True), vars(module))


def report(error: BaseException, script: str) -> bytes:
    """Returns the message that says why a script failed, and at which of its lines."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(it.filename, it.lineno) for it in frames if it.filename != __file__]
    cause = f"{type(error).__name__}: {error}"
    is_python_2 = bool(PYTHON_2_NAMES.search(cause))
    if isinstance(error, SyntaxError):
        places.append((error.filename or script, error.lineno))
        cause = f"{type(error).__name__}: {error.msg}"
        is_python_2 = isinstance(error, TabError) or bool(PYTHON_2_SYNTAX.search(error.text or ""))
    # The script's own line comes first, and then the one that failed if that is elsewhere.
    own = [place for place in places if place[0] == script]
    shown = dict.fromkeys(own[-1:] + places[-1:])
    names = [f"{os.path.basename(path)}:{line}" for path, line in shown]
    place = ": ".join(names) or os.path.basename(script)
    if isinstance(error, ModuleNotFoundError) and error.name == "glife":
        return message("_lacks_glife", place)
    if is_python_2:
        cause += "\nThis looks like Python 2, and Lifescope runs only Python 3. "
        cause += "The 2to3 tool converts most scripts."
    return message("_failed", f"{place}: {cause}")


def main() -> None:
    """Runs the script that Lifescope names, and says how it ended."""
    lifescope = Lifescope()
    signal.signal(signal.SIGINT, lifescope.interrupt)
    lifescope.exchange(b"lifescope bridge\n", False)
    script, stop_file, libraries, names = lifescope.receive()
    threading.Thread(target=watch, args=(stop_file,), daemon=True).start()
    threading.Thread(target=lifescope.offer_drafts, daemon=True).start()
    if sys.platform != "win32":
        # A worker process that kept this pipe would hide the end of the script from Lifescope.
        os.register_at_fork(after_in_child=lambda: os.dup2(0, lifescope.output.fileno()))
    sys.stdout = sys.stderr
    sys.modules["golly"] = lifescope.module(names)
    sys.stdin = StandardInput()
    vars(builtins)["input"] = lifescope.ask
    sys.argv = [script]
    sys.path[:0] = [os.path.dirname(script), *libraries]
    os.chdir(os.path.dirname(script))
    ending = message("_finished")
    try:
        run(script)
    except KeyboardInterrupt:
        pass
    except SystemExit as error:
        if error.code not in (None, 0):
            ending = report(error, script)
    except BaseException as error:
        ending = report(error, script)
    lifescope.has_stopped = True
    lifescope.exchange(ending, False)


if __name__ == "bridge":
    main()
