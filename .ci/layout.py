"""Checks the layout of the Rust source: small folders, no import cycles, and no upward imports."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES = 14

# The core's folders from the lowest up. Each may import only from those in earlier groups.
LAYERS = [
    ["text"],
    ["model"],
    ["engine"],
    ["repetition"],
    ["format"],
    ["library", "random"],
    ["analysis", "check"],
    ["search", "picture"],
    ["files"],
]

# A path within a crate, such as ("engine", "dense", "Dense").
Name = tuple[str, ...]


def expand(tree: str) -> Iterator[str]:
    """Expands `a::{b, c::{d, e}}` into `a::b`, `a::c::d` and `a::c::e`."""
    group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if group is None:
        yield from (path.strip() for path in tree.split(",") if path.strip())
        return
    items = ",".join(group[1] + item.strip() for item in group[2].split(",") if item.strip())
    yield from expand(tree[: group.start()] + items + tree[group.end() :])


class Crate:
    """The source files of one crate, and what each imports."""

    def __init__(self, folder: Path) -> None:
        """Reads every file but the tests."""
        self.files: dict[Name, Path] = {}
        for path in sorted(folder.rglob("*.rs")):
            parts = path.relative_to(folder).with_suffix("").parts
            if "tests" not in parts:
                self.files[parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts] = path
        self.imports = {module: list(self.read_imports(module)) for module in self.files}

    def read_imports(self, module: Name) -> Iterator[tuple[str, Name, bool]]:
        """Lists a file's imports from its crate: the local name, the path, and if it is `pub`."""
        code = re.sub(r"//.*", "", self.files[module].read_text())
        code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", code)[0]
        use = r"(pub(?:\([^)]*\))? )?\buse ([^;]+);"
        uses = [(path, bool(it[1])) for it in re.finditer(use, code) for path in expand(it[2])]
        inline = re.findall(r"\b(?:crate|super)(?:::\w+)+", re.sub(use + r"|\(in [\w:]+", "", code))
        for text, is_public in uses + [(path, False) for path in inline]:
            path, _, alias = text.partition(" as ")
            parts = [part for part in path.split("::") if part != "self"]
            if parts[0] in ("crate", "super") or (*module, parts[0]) in self.files:
                name = module
                for part in parts:
                    name = {"crate": (), "super": name[:-1]}.get(part, (*name, part))
                yield alias or parts[-1], name, is_public

    def defining_file(self, name: Name) -> Name:
        """Returns the file that defines a name, looking through re-exports."""
        module = next(name[:end] for end in range(len(name), -1, -1) if name[:end] in self.files)
        rest = name[len(module) :]
        for local, target, _ in self.imports[module]:
            if rest and local == rest[0] and (*target, *rest[1:]) != name:
                return self.defining_file((*target, *rest[1:]))
        return module

    def graph(self) -> dict[Name, set[Name]]:
        """Returns the files that each file imports from. A folder may re-export its own."""
        graph: dict[Name, set[Name]] = {module: set() for module in self.files}
        for module, imports in self.imports.items():
            for _, name, is_public in imports:
                is_own_folder = name == module[: len(name)]
                is_own_export = is_public and module == name[: len(module)]
                if not is_own_export and not is_own_folder:
                    graph[module] |= {self.defining_file(name)} - {module}
        return graph


def faults(folder: Path) -> Iterator[str]:
    """Describes each fault in the crate whose source is in a folder."""
    for parent, count in Counter(path.parent for path in folder.rglob("*.rs")).items():
        if count > MOST_FILES:
            yield f"{parent.relative_to(ROOT)} has {count} source files"
    crate = Crate(folder)
    graph = crate.graph()
    shown = {module: str(path.relative_to(ROOT)) for module, path in crate.files.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield "these import each other in a circle: " + ", ".join(
            map(shown.__getitem__, error.args[1])
        )
    if folder.parent.name == "core":
        layer = {name: index for index, names in enumerate(LAYERS) for name in names}
        for module, targets in graph.items():
            for target in targets:
                if (
                    module
                    and target
                    and module[0] != target[0]
                    and layer[target[0]] >= layer[module[0]]
                ):
                    yield f"{shown[module]} imports from {shown[target]}, which is not below it"


def main() -> None:
    """Checks every crate, and exits with 1 if any has a fault."""
    folders = [ROOT / "src", *sorted(ROOT.glob("crates/*/src"))]
    if found := [fault for folder in folders for fault in faults(folder)]:
        sys.exit("\n".join(found))
    print(f"The layout of {len(folders)} crates is sound.")


if __name__ == "__main__":
    main()
