"""The keys of the analysis board."""

from textual.binding import Binding, BindingType

from gomoku_app.text import N_
from gomoku_app.ui.board.export_dialog import EXPORT
from gomoku_app.ui.board.screen import COPY, NUMBERS, PASS_TURN, PLAY_ON, STEPS


def _in_help(key: str, action: str, name: str, meaning: str) -> Binding:
    """Return a binding that the help lists, but not the key bar, which has no room for it."""
    return Binding(key, action, name, False, tooltip=meaning)


ANALYSIS_KEYS: list[BindingType] = [
    *STEPS,
    Binding("z", "switch", N_("Variation"), tooltip=N_("Switch to the next variation")),
    Binding("tab", "next_pane", N_("View"), tooltip=N_("Show the engine, the tree or the games")),
    Binding("ctrl+s", "save", N_("Save"), tooltip=N_("Save to the library")),
    _in_help("semicolon", "comment", N_("Comment"), N_("Write a comment on this move")),
    PLAY_ON,
    _in_help("s", "set_up", N_("Position"), N_("Set up a position")),
    _in_help("percent_sign", "engine", N_("Engine on or off"), N_("Switch the engine on or off")),
    _in_help("t", "find_win", N_("Find win"), N_("Look for a forced win")),
    _in_help("w", "threat", N_("Threat"), N_("Show what the last move threatens")),
    _in_help(
        "dollar_sign", "defences", N_("Every defence"), N_("Mark which points hold and which lose")
    ),
    _in_help("tilde", "most_level", N_("Level move"), N_("Find even moves, for a swap")),
    _in_help("asterisk", "options", N_("Options"), N_("Which engine, how many moves, how long")),
    _in_help("right_square_bracket", "preview(1)", N_("Next line"), N_("Show a best move's line")),
    _in_help("left_square_bracket", "preview(-1)", N_("Previous line"), N_("Show the one before")),
    _in_help("plus", "add_line", N_("Add this line"), N_("Add the line that is shown")),
    _in_help("at", "games", N_("These games"), N_("List your library's games with this position")),
    _in_help("slash", "filter", N_("Filter"), N_("Explore only a player, a rule or some years")),
    _in_help(
        "underscore",
        "all_rules",
        N_("All rules or this"),
        N_("Count the games of every rule, or only of this one"),
    ),
    _in_help("apostrophe", "label", N_("Label"), N_("Label the cursor's point, or remove that")),
    _in_help("circumflex_accent", "mark", N_("Mark"), N_("Mark the cursor's point, or unmark it")),
    _in_help("vertical_line", "turn", N_("Turn"), N_("Reflect, rotate or shift all the stones")),
    _in_help("m", "promote", N_("Main line"), N_("Make this the main line")),
    _in_help("delete,d", "delete", N_("Delete"), N_("Delete from this move on")),
    NUMBERS,
    COPY,
    _in_help("ampersand", "copy_link", N_("Copy link"), N_("Copy the position as a Gomocalc link")),
    EXPORT,
    _in_help(
        "less_than_sign",
        "add_to_book",
        N_("Add to a book"),
        N_("Merge this tree into an opening book"),
    ),
    PASS_TURN,
]

BOOK_KEYS: list[BindingType] = [
    Binding("backspace", "undo", N_("Undo"), tooltip=N_("Take back the last edit of the book")),
    _in_help(
        "ctrl+y",
        "mine",
        N_("My move"),
        N_("Add the last move to your repertoire, or not"),
    ),
    _in_help("ctrl+u", "mine_all", N_("My line"), N_("Add all that side's moves up to here")),
    _in_help("ctrl+r", "drill", N_("Drill"), N_("Practise the moves that you marked as yours")),
    _in_help("ctrl+g", "grow", N_("Grow"), N_("Have the engine extend the book from here")),
    _in_help("ctrl+f", "search", N_("Search"), N_("Find words in the book's comments")),
    Binding("tab", "next_pane", N_("View"), tooltip=N_("Show the engine, the book or the games")),
    _in_help("e", "export", N_("Export"), N_("Write the book as .lib or .sgf")),
]
