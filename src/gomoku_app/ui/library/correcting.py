"""The dialogs that correct a game's names, date, event, round or result."""

from collections.abc import Callable, Sequence

from gomoku_app.game import Colour, Ending, Outcome
from gomoku_app.library.corrections import Fact, checked_date
from gomoku_app.library.entries import Entry
from gomoku_app.text import N_, _, plain
from gomoku_app.text.game import verdict
from gomoku_app.text.library import result
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.screen import FullScreen

_NAMES = {
    Fact.BLACK: N_("Black"),
    Fact.WHITE: N_("White"),
    Fact.DATE: N_("Date"),
    Fact.EVENT: N_("Event"),
    Fact.ROUND: N_("Round"),
    Fact.WINNER: N_("Result"),
}


def ask_correction(
    screen: FullScreen, entry: Entry, facts: Sequence[Fact], then: Callable[[Fact, str], object]
) -> None:
    """Ask which of a game's facts is wrong and what it should be, and pass both to `then`."""

    def shown(fact: Fact) -> str:
        return result(entry) if fact is Fact.WINNER else plain(getattr(entry, fact))

    def chosen(fact: Fact) -> None:
        title = _(_NAMES[fact])
        if fact is Fact.WINNER:
            results = [
                Item(c or "draw", verdict(Outcome(Ending.STATED, c))) for c in (*Colour, None)
            ]
            picker = PickerScreen(title, [*results, Item("", _("No result"))])
            screen.ask(picker, lambda item: then(fact, str(item.value)))
        else:
            check = checked_date if fact is Fact.DATE else str.strip
            prompt = PromptScreen(title, _("What should it be?"), shown(fact), check, True)
            screen.ask(prompt, lambda text: then(fact, text))

    items = [Item(fact, _(_NAMES[fact]), shown(fact)) for fact in facts]
    screen.ask(PickerScreen(_("Correct"), items), lambda item: chosen(item.value))
