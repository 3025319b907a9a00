"""`gomoku bench`: the search's speed, and a node count that identifies its behaviour."""

import argparse
import json
import time

from gomoku_app.cli.options import Commands, add_command
from gomoku_app.text import _

_EXAMPLES = """\
gomoku bench
gomoku bench --depth 10 --json"""
_DEPTH, _DEPTH_INTERPRETED = 15, 3


def add_to(commands: Commands) -> None:
    about = _("the search's speed and its node-count signature")
    parser = add_command(commands, "bench", run, about, _EXAMPLES)
    parser.add_argument(
        "--depth",
        type=int,
        choices=range(1, 31),
        metavar="N",
        help=_("plies, from 1 to 30 (default: 15, or 3 if the search is interpreted)"),
    )
    parser.add_argument("--json", action="store_true", help=_("print a JSON object"))


def run(options: argparse.Namespace) -> int:
    from gomoku_app.ai.analysis import is_compiled
    from gomoku_app.ai.search.benchmark import measure

    depth = options.depth or (_DEPTH if is_compiled() else _DEPTH_INTERPRETED)
    nodes, seconds = measure(depth, time.perf_counter)
    speed = round(nodes / seconds)
    if options.json:
        facts = {"compiled": is_compiled(), "depth": depth, "signature": nodes}
        print(json.dumps({**facts, "nodes_per_second": speed}))
        return 0
    if is_compiled():
        print(_("Search: compiled"))
    else:
        print(_("Search: interpreted, and slow. Install again with a C compiler to speed it up."))
    print(_("Nodes a second: {speed:,}").format(speed=speed))
    print(_("Signature: {nodes} nodes to depth {depth}").format(nodes=nodes, depth=depth))
    return 0
