"""`gomoku convert`: write games in another format."""

import argparse

from gomoku_app.cli.options import Commands, add_command, add_force
from gomoku_app.cli.sources import add_source, print_warnings, read_source
from gomoku_app.text import _

_EXAMPLES = """\
gomoku convert openings.lib openings.sgf
gomoku convert study.sgf study.lib --encoding gbk
gomoku convert h8i9j10 game.psq --rule renju
gomoku convert game.sgf moves.txt --force
gomoku convert game.sgf diagram.png"""


def add_to(commands: Commands) -> None:
    """Add `gomoku convert` to the commands."""
    parser = add_command(commands, "convert", run, _("write games in another format"), _EXAMPLES)
    add_source(parser, metavar="IN")
    endings = _("a file ending in .sgf, .lib, .psq or .txt; or a diagram, in .svg or .png")
    parser.add_argument("target", metavar="OUT", help=endings)
    add_force(parser)


def run(options: argparse.Namespace) -> int:
    """Read the source, and write its games in the format that the target's extension names."""
    from gomoku_app.records.disk import check_writable
    from gomoku_app.ui.board.exporting import write_games

    check_writable(options.target, options.force)
    if options.target.lower().endswith(".lib"):
        _write_renlib(options)
    else:
        records = read_source(options.source, options)
        print_warnings(write_games(records, options.target, options.force))
    return 0


def _write_renlib(options: argparse.Namespace) -> None:
    """Write the source as a .lib. That states no encoding, so --encoding is for it and not IN."""
    from gomoku_app.records.disk import save
    from gomoku_app.records.formats import renlib
    from gomoku_app.records.reader import in_file, naming

    encoding, options.encoding = options.encoding, None
    records = read_source(options.source, options)
    with naming(options.target):
        data, warnings = renlib.write(records, encoding)
    save(options.target, data, options.force)
    print_warnings(in_file(options.target, warning) for warning in warnings)
