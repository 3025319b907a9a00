"""Words for the lobby, and for what a host tells its visitors."""

from gomoku_app.language import N_, _
from gomoku_app.lobby.messages import Welcome
from gomoku_app.lobby.views import Activity, Listing, Proposal, TableView
from gomoku_app.play.seat import Seat
from gomoku_app.text.game import game_title
from gomoku_app.text.play import busy_with, clock_face, opening_name, player_name

_ACTIVITIES = {Activity.PLAYING: N_("playing"), Activity.WATCHING: N_("watching")}


def activity_name(activity: Activity) -> str:
    """Return "playing" or "watching", or "" for a visitor who does neither."""
    return _(_ACTIVITIES[activity]) if activity in _ACTIVITIES else ""


def terms_line(proposal: Proposal) -> str:
    """Return a game's board, rule, opening rule and clock on one line."""
    parts = [
        *game_title(proposal.rules),
        opening_name(proposal.opening),
        str(proposal.time_control or _("No clock")),
    ]
    return " · ".join(filter(None, parts))


def game_note(game: Listing, you: str) -> str:
    """Return the lobby's note on an adjourned game, or "" for any other."""
    if not game.is_adjourned:
        return ""
    return _("Your adjourned game. Open it to play on.") if you in game.names else _("Adjourned")


def who_starts(proposal: Proposal, yours: bool) -> str:
    """Say who would start an offered game. `yours` tells whether the reader made the offer."""
    if proposal.seat is None:
        return _("Chance decides who starts.")
    you_start = (proposal.seat is Seat.FIRST) == yours
    return _("You start.") if you_start else _("Your opponent starts.")


def waiting_for(view: TableView, now: float) -> str:
    """Say whom a game waits for, or return "" if the board shows that itself."""
    state = view.state
    if len(view.absent) > 1 and view.is_adjourned:
        return _("Both players are away. The game waits for them.")
    if view.is_adjourned:
        sentence = _("Adjourned until {name} is back. The game waits, even if you leave.")
        return sentence.format(name=player_name(state.terms.players[view.absent[0]]))
    if view.deadline is None:
        is_busy = state.turn.is_opening and state.to_act not in (None, view.seat)
        return busy_with(state) if is_busy else ""
    name = player_name(state.terms.players[view.absent[0]])
    left = clock_face(max(0, view.deadline - now))
    return _("{name} has dropped out, and has {time} to come back.").format(name=name, time=left)


def abort_notice(view: TableView) -> str:
    """Say who aborted the game at a table."""
    assert view.aborted_by is not None
    if view.is_paired:
        return _("The organiser has stopped the game, and given its result.")
    if view.aborted_by is view.seat:
        return _("You aborted the game. It has no result.")
    name = player_name(view.state.terms.players[view.aborted_by])
    return _("{name} left before both had moved, so the game has no result.").format(name=name)


def full_library_notice(welcome: Welcome) -> str:
    """Warn that the next game will not be saved, and say how to make room."""
    return _(
        "Your library is full, so new games will not be kept. This host keeps up to {games} games,"
        " or {megabytes} MB. Delete some in the library to make room."
    ).format(games=welcome.most_games, megabytes=welcome.library_mb)


def guest_notice() -> str:
    """Tell a guest why they are one, and that nothing of theirs is kept."""
    return _(
        "You came without an SSH key, or the host has no room for another, so you are a guest:"
        " your games and settings go when you do."
    )


def lobby_help(welcome: Welcome) -> list[str]:
    """Return the paragraphs of the lobby's help, with this host's limits."""
    offers = _(
        "Offer a game, accept an offer, or watch. Your offer stands while you do something else"
        " here, and the game opens when someone accepts it."
    )
    dropping = _("If your link drops during a game, you have {time} to connect again.")
    limits = _(
        "On this host the computer thinks for up to {seconds} s a move, and your library holds"
        " up to {games} games."
    )
    return [
        offers,
        guest_notice()
        if welcome.is_guest
        else dropping.format(time=clock_face(welcome.return_time)),
        limits.format(seconds=f"{welcome.think_time:g}", games=welcome.most_games),
    ]
