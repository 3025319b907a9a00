"""Every screen that can be opened by name, for the menu and the command palette."""

from collections.abc import Callable
from typing import NamedTuple

from textual.message import Message

from gomoku_app.text import N_
from gomoku_app.ui import routes
from gomoku_app.ui.services import Services


class Place(NamedTuple):
    route: Callable[[], Message]
    name: str
    about: str


PLACES = {
    "play": Place(routes.Play, N_("Play"), N_("Start a new game")),
    "continue": Place(routes.Continue, N_("Continue"), N_("Go on with your unfinished game")),
    "set-up": Place(
        routes.SetUpGame, N_("Set up"), N_("Change the board, opponent, rule or clock")
    ),
    "today": Place(routes.OpenToday, N_("Today"), N_("Ten minutes a day to get better")),
    "lessons": Place(routes.OpenLessons, N_("Lessons"), N_("From the rules to quiet moves")),
    "puzzles": Place(routes.OpenPuzzles, N_("Puzzles"), N_("Find the win, or the only defence")),
    "progress": Place(routes.OpenProgress, N_("Progress"), N_("Your rating, and what to practise")),
    "library": Place(routes.OpenLibrary, N_("Library"), N_("Your past games")),
    "analysis": Place(routes.Analyse, N_("Analysis"), N_("Try out moves with the engine")),
    "books": Place(routes.OpenBooks, N_("Books"), N_("Study openings, and drill your own")),
    "settings": Place(routes.OpenSettings, N_("Settings"), N_("Theme, language and more")),
    "lobby": Place(routes.OpenLobby, N_("Lobby"), N_("Play or watch other visitors")),
}


def places_for(services: Services) -> dict[str, Place]:
    """Return the places that this player has. A host's visitor has a lobby, and no books."""
    lacking = {"lobby": not services.has_lobby, "books": not services.files}
    return {key: place for key, place in PLACES.items() if not lacking.get(key)}
