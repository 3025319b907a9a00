"""`gomoku backup` and `gomoku restore`: the whole home folder into a zip file, and back."""

import argparse
from pathlib import Path

from gomoku_app.cli.options import Commands, add_command, add_force, name_ending_in
from gomoku_app.cli.sources import print_warnings
from gomoku_app.config.folders import library_path, settings_path
from gomoku_app.text import _, ngettext, plain


def add_to(commands: Commands) -> None:
    """Add `gomoku backup` and `gomoku restore` to the commands."""
    about = _("save your games, rating, progress, settings and any host's data in one file")
    parser = add_command(commands, "backup", run_backup, about, "gomoku backup gomoku.zip")
    about = _("a file ending in .zip")
    parser.add_argument("target", type=name_ending_in(".zip"), metavar="OUT", help=about)
    add_force(parser)

    about = _("bring back everything that gomoku backup saved")
    parser = add_command(commands, "restore", run_restore, about, "gomoku restore gomoku.zip")
    parser.add_argument("source", type=Path, metavar="IN", help=_("the backup"))
    about = _("restore even if there is data already, and keep that data aside")
    parser.add_argument("--force", action="store_true", help=about)


def run_backup(options: argparse.Namespace) -> int:
    """Write the home folder to a zip file, and say how many files it holds."""
    from gomoku_app.library.backup import Home, back_up
    from gomoku_app.records.disk import check_writable, saving

    check_writable(options.target, options.force)
    home = Home(library_path().parent, settings_path())
    with saving(options.target, options.force, mode=0o600) as output:  # It has the host's key.
        count, warnings = back_up(home, output, Path(options.target))
    print_warnings(warnings)
    done = ngettext("Wrote {count} file to {path}.", "Wrote {count} files to {path}.", count)
    print(done.format(count=count, path=plain(options.target)))
    return 0


def run_restore(options: argparse.Namespace) -> int:
    """Restore the home folder from a backup, and say where any old data went."""
    from gomoku_app.library.backup import Home
    from gomoku_app.library.restore import restore

    home = Home(library_path().parent, settings_path())
    count, aside = restore(home, options.source, options.force)
    done = ngettext("Restored {count} file to {path}.", "Restored {count} files to {path}.", count)
    print(done.format(count=count, path=plain(str(home.folder))))
    if aside:
        print(_("What was there before is kept in {path}.").format(path=plain(str(aside))))
    return 0
