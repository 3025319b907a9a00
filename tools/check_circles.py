"""Fail if modules import each other, even for types or inside a function: part of `make check`."""

from graphlib import CycleError, TopologicalSorter

import grimp


def main() -> None:
    graph = grimp.build_graph("gomoku_app", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        raise SystemExit("Imports in a circle: " + " <- ".join(error.args[1])) from None


if __name__ == "__main__":
    main()
