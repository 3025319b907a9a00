"""Pairs a tournament's next round with `caissify_pairings`, whose White is our first seat."""

from typing import Any

from gomoku_app.lobby.club_views import Result, System
from gomoku_app.play.seat import Seat
from gomoku_app.server.tournament import Pairing, Tournament


def next_round(tournament: Tournament) -> list[Pairing] | None:
    """Return the next round's pairings, or None if some players would have to meet again.

    It takes up to a second for a large field, so call it off the event loop.
    """
    # It loads networkx, which a host without tournaments should not have to hold.
    from caissify_pairings import generate_pairings  # type: ignore[import-untyped]

    is_swiss = tournament.system is System.SWISS
    # A round robin keeps its schedule, and whoever has withdrawn forfeits.
    field = [
        p for p, each in enumerate(tournament.entrants) if not (is_swiss and each.is_withdrawn)
    ]
    played = (
        each.players for pairings in tournament.rounds for each in pairings if each.was_played
    )
    met = {(min(players) + 1, max(players) + 1) for players in played}
    boards = generate_pairings(
        "dutch" if is_swiss else "round_robin",
        [_describe(tournament, player) for player in field],
        met,
        len(tournament.rounds) + 1,
        tournament.planned_rounds,
    )
    pairs = [[n for n in (board["white_id"], board.get("black_id")) if n] for board in boards]
    is_whole = sorted(n - 1 for pair in pairs for n in pair) == field
    byes = sum(len(pair) == 1 for pair in pairs)
    if not is_whole or byes > 1 or any((min(pair), max(pair)) in met for pair in pairs):
        return None
    bye = Result.FIRST_WINS if is_swiss else Result.BOTH_LOSE  # In a round robin, all have one.
    return [
        Pairing(tuple(n - 1 for n in pair), bye if len(pair) == 1 else None)
        for pair in sorted(pairs, key=len, reverse=True)
    ]


def _describe(tournament: Tournament, player: int) -> dict[str, Any]:
    """Return an entrant and their history as the library wants them. Its ids begin at 1."""
    entrant, encounters = tournament.entrants[player], list(tournament.encounters(player))
    floats = ["none"] * len(tournament.rounds)
    for each in encounters:
        if each.was_played and each.opponent is not None:
            own, other = (tournament.points(p, each.round) for p in (player, each.opponent))
            floats[each.round] = "down" if own > other else "up" if own < other else "none"
        elif each.points:
            floats[each.round] = "down"
    unplayed_wins = [each for each in encounters if each.points == 1 and not each.was_played]
    return {
        "id": player + 1,
        "starting_number": player + 1,
        "name": entrant.name,
        "rating": entrant.rating,
        "score": tournament.points(player),
        "color_hist": [
            "white" if each.seat is Seat.FIRST else "black"
            for each in encounters
            if each.was_played
        ],
        "float_history": floats,
        "bye_count": sum(each.opponent is None for each in unplayed_wins),
        "forfeit_win_count": sum(each.opponent is not None for each in unplayed_wins),
    }
