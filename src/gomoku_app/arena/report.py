"""A match's result, for people, for programs and as game records."""

import math
from dataclasses import dataclass

from gomoku_app.arena.match import Played, Series
from gomoku_app.arena.standings import Standings
from gomoku_app.arena.statistics import LLR_BOUND, SequentialTest, SprtResult, elo, elo_range
from gomoku_app.game import Colour, Position, Record
from gomoku_app.text import _, explain, ngettext, plain
from gomoku_app.text.arena import elo_sentence, sequential_test_sentence, tally
from gomoku_app.text.game import game_name, rule_name


@dataclass(frozen=True, slots=True)
class Report:
    match: Series
    standings: Standings
    test: SequentialTest | None = None

    @property
    def names(self) -> list[str]:
        return [plain(player.name) for player in self.match.players]

    def is_decided(self) -> bool:
        """Tell whether the match has a sequential test that has passed or failed."""
        return bool(self.test and self.test.verdict(self.standings.pairs()) != SprtResult.UNDECIDED)

    def progress(self) -> str:
        """Return one line with the score so far, for the progress bar."""
        count = self.standings.count
        line = tally(count(1), count(0), count(0.5), self.standings.score())
        return f"{line}, LLR {self.test.llr(self.standings.pairs()):.2f}" if self.test else line

    def lines(self) -> list[str]:
        """Return the result as lines of text for a person."""
        standings, rules, pairs = self.standings, self.match.rules, self.standings.pairs()
        heading = ngettext(
            "{first} against {second}: {count} game, {game}, {rule}, seed {seed}",
            "{first} against {second}: {count} games, {game}, {rule}, seed {seed}",
            len(standings.played),
        ).format(
            first=self.names[0],
            second=self.names[1],
            count=len(standings.played),
            game=game_name(rules),
            rule=rule_name(rules.rule),
            seed=self.match.seed,
        )
        if not standings.played:
            return [heading]
        count = standings.count
        lines = [
            heading,
            tally(count(1), count(0), count(0.5), standings.score()),
            elo_sentence(self._elo(), *elo_range(pairs)),
        ]
        if test := self.test:
            facts = test.verdict(pairs), test.low, test.high, test.llr(pairs), LLR_BOUND
            lines.append(sequential_test_sentence(*facts))
        return [*lines, self._conduct(0), self._conduct(1)]

    def facts(self) -> dict[str, object]:
        """Return the result as the object that `--json` prints."""
        standings, pairs = self.standings, self.standings.pairs()
        sprt = self.test and {"llr": self.test.llr(pairs), "verdict": self.test.verdict(pairs)}
        return {
            "games": len(standings.played),
            "wins": standings.count(1),
            "losses": standings.count(0),
            "draws": standings.count(0.5),
            "score": standings.score() if standings.played else None,
            "elo": _finite(self._elo()) if pairs else None,
            "elo_range": [_finite(end) for end in elo_range(pairs)],
            "sprt": sprt,
            "seed": self.match.seed,
            "players": [
                {
                    "name": name,
                    "mean_seconds": round(standings.time_used(side).mean, 4),
                    "longest_seconds": round(standings.time_used(side).longest, 4),
                    "forfeits": standings.forfeits(side),
                }
                for side, name in enumerate(self.names)
            ],
        }

    def records(self, date: str) -> list[Record]:
        """Return the finished games as records, in the order of their numbers."""
        return [self._record(played, date) for _, played in sorted(self.standings.played.items())]

    def _elo(self) -> float:
        """Return the first player's lead in Elo, from whole pairs, as a lone game is biased."""
        pairs = self.standings.pairs()
        return elo(sum(pairs) / len(pairs)) if pairs else 0

    def _conduct(self, side: int) -> str:
        """Return a line with one side's time for a move and its forfeits."""
        mean, longest = self.standings.time_used(side)
        forfeits = self.standings.forfeits(side)
        return ngettext(
            "{name}: {mean:.3f} s a move, {longest:.3f} s at most, {count} forfeit",
            "{name}: {mean:.3f} s a move, {longest:.3f} s at most, {count} forfeits",
            forfeits,
        ).format(name=self.names[side], mean=mean, longest=longest, count=forfeits)

    def _record(self, played: Played, date: str) -> Record:
        game = played.game
        record = Record.of_moves(Position.empty(self.match.rules), game.moves)
        record.black, record.white = self.names[:: 1 if played.colour(0) is Colour.BLACK else -1]
        record.date, record.result = date, game.outcome
        nodes = [record.root, *record.root.main_line()]
        nodes[played.opening_length].comment = _("End of the opening.")
        if game.failure:
            nodes[-1].comment = explain(game.failure)
        return record


def _finite(number: float) -> float | None:
    """Return the number rounded for JSON, or None if it is infinite."""
    return round(number, 1) if math.isfinite(number) else None
