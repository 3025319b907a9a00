"""Words for a club's ratings, archive and tournament."""

from gomoku_app.language import _
from gomoku_app.lobby.club_views import Board, RatedMember, Result, System, TournamentView


def system_name(system: System) -> str:
    return _("Swiss") if system is System.SWISS else _("Round robin")


def result_text(result: Result) -> str:
    """Return a result as it stands between two names, such as "1-0"."""
    return _("draw") if result is Result.DRAW else result.value


def stage_of(tournament: TournamentView) -> str:
    """Say how far a tournament has come."""
    if tournament.is_over:
        winners = ", ".join(line.name for line in tournament.standings if line.place == 1)
        return _("Won by {names}").format(names=winners)
    if not tournament.round:
        return _("Open for entries")
    return _("Round {round} of {rounds}").format(round=tournament.round, rounds=tournament.rounds)


def board_state(board: Board) -> str:
    """Return a pairing's result, or say why it has none."""
    if len(board.names) == 1:
        return _("bye")
    if board.result:
        return result_text(board.result)
    return _("waiting") if board.table_id is None else _("playing")


def rating_change(before: RatedMember, after: RatedMember) -> str:
    """Return a member's rating after a game, with its change, as in "Club rating 1612? (+112)"."""
    rating = f"{after.rating}{'?' * after.is_provisional} ({after.rating - before.rating:+})"
    return _("Club rating {rating}").format(rating=rating)


def bye_notice(before: TournamentView | None, after: TournamentView | None, you: str) -> str:
    """Return the news that a round has just begun in which you have no opponent, or else ""."""
    if not (before and after and after.round > before.round):
        return ""
    has_bye = any(each.round == after.round and each.names == (you,) for each in after.boards)
    words = _("Round {round} has begun. You have a bye, and can watch the others.")
    return words.format(round=after.round) if has_bye else ""


def tournament_help() -> list[str]:
    """Return the paragraphs of the tournament's help."""
    return [
        _(
            "When the organiser starts a round, your board opens wherever you are. If you keep"
            " your opponent waiting for five minutes, you lose, and are out until you enter again."
        ),
        _(
            "A win is 1 point, and a draw is half. In a Swiss a bye is 1 point too. Ties are broken"
            " by the opponents' points without the lowest (Cut), with it (Buch), by"
            " Sonneborn-Berger (SB), and then by the games between the tied players."
        ),
    ]
