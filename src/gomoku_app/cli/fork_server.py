"""The process that `gomoku serve` starts to fork its visitors. It imports what most will use."""

import gc
import sys
from importlib import import_module

from gomoku_app.cli import main
from gomoku_app.server.fork_server import fork_visitors

_SHARED = """cli.analyze cli.backup cli.bench cli.book cli.club cli.convert cli.library cli.match
cli.progress cli.review cli.serve cli.show cli.visit lobby.library library.autosave ui.launch
ui.visit ui.game.screen ui.game.local_session ui.game.rating_news ui.analysis.screen
ui.review.screen ui.library.screen ui.dialogs.help coach.takeaway coach.reasons text.reasons
learning.own_games ai.chain.bot ai.chain.chains ai.thinker records.formats"""

if __name__ == "__main__":
    gc.disable()
    for name in _SHARED.split():
        import_module(f"gomoku_app.{name}")
    for name in ("textual.drivers.linux_driver", "textual.scrollbar", "tomlkit"):
        import_module(name)
    gc.freeze()  # A collection in a visitor would otherwise write to the shared pages.
    raise SystemExit(main(["visit", str(fork_visitors(int(sys.argv[1])))]))
