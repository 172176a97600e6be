#!/usr/bin/env python3
"""Check that the core uses nothing of the system, and that no imports form a ring.

example:
  scripts/layers.py src
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Name = tuple[str, ...]

# Every other module is part of the core.
HOSTS = {"api", "cli", "host", "referee", "main"}
SYSTEM = re.compile(
    r"std::(fs|process|net|thread|env|os|path|io::std(in|out|err))\b"
    r"|std::(time::|io::)?\*|::(Instant|SystemTime|ThreadPoolBuilder|spawn)\b"
    r"|^rayon_core::(join|scope)|^rand::(random|rng)\b"
    r"|^(tokio|axum|tempfile|clap|indicatif|crossbeam_channel)::"
)
PRINTING = re.compile(r"\b(e?print(ln)?|dbg)!")
USE = re.compile(r"(?m)^ *(pub(?:\(\w+\))? )?use ([^;]+);")


def expand(tree: str) -> Iterator[Name]:
    """The paths of a use declaration, without their braces."""
    stack: list[Name] = [()]
    path: Name = ()
    for token in re.findall(r"\w+|[{},*]", re.sub(r" as \w+", "", tree)) + [","]:
        if token == "{":
            stack.append(path)
        elif token in ",}":
            if path != stack[-1]:
                yield path[:-1] if path[-1] == "self" else path
            if token == "}":
                stack.pop()
            path = stack[-1]
        else:
            path += (token,)


class Crate:
    """The modules under a folder, without their tests."""

    def __init__(self, root: Path) -> None:
        self.code: dict[Name, str] = {}
        for file in sorted(root.rglob("*.rs")):
            parts = file.relative_to(root).with_suffix("").parts
            if not parts[-1].endswith(("tests", "samples")):
                code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
                module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
                self.code[module] = re.sub(r"(?m)^\s*//.*", "", code)

    def paths(self, module: Name, exported: bool) -> Iterator[Name]:
        """What a module passes on with `pub use`, or else what it uses."""
        code = self.code[module]
        trees = [tree for pub, tree in USE.findall(code) if bool(pub) == exported]
        if not exported:
            trees += re.findall(r"\b\w+(?:::\w+)+", USE.sub("", code))
        for path in (path for tree in trees for path in expand(tree)):
            parent = module
            while path[0] == "super" and path[1:]:
                parent, path = parent[:-1], path[1:]
            inside = parent != module or (*module, path[0]) in self.code
            yield ("crate", *parent, *path) if inside else path

    def home(self, path: Name) -> Name:
        """The module that defines what a path of this crate names."""
        cut = max(n for n in range(1, len(path) + 1) if path[1:n] in self.code)
        module, item = path[1:cut], path[cut : cut + 1]
        passed_on = (it for it in self.paths(module, True) if it[-1:] == item)
        return next((self.home(it) for it in passed_on), module)

    def faults(self) -> Iterator[str]:
        files: dict[Name, set[Name]] = {}
        folders: dict[Name, set[Name]] = {}
        for module, code in self.code.items():
            paths = set(self.paths(module, False))
            homes = {self.home(path) for path in paths if path[0] == "crate"}
            files[module] = homes - {module}
            folders.setdefault(module[:1], set()).update(
                home[:1] for home in homes if home[:1] != module[:1]
            )
            if module and module[0] not in HOSTS:
                used = ["::".join(path) for path in paths | set(self.paths(module, True))]
                banned = [name for name in used if SYSTEM.search(name)]
                banned += ["::".join(it) for it in homes if it and it[0] in HOSTS]
                banned += [found[0] for found in PRINTING.finditer(code)]
                for name in sorted(banned):
                    yield f"{'/'.join(module)} is part of the core, and uses {name}"
        for graph in (files, folders):
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as ring:
                yield "a ring: " + " <- ".join("/".join(it) for it in ring.args[1])


if __name__ == "__main__":
    crate = Crate(Path(sys.argv[1] if sys.argv[1:] else "src"))
    sys.exit("\n".join(crate.faults()) or (None if crate.code else "no Rust files"))
