"""The exercise of winning by force against the longest defence."""

from dataclasses import dataclass, replace
from functools import partial

from gomoku_app.ai.analysis import Verdict
from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.adviser import HOPELESS, Adviser, Evaluation
from gomoku_app.coach.diagnosis import idea_of_win
from gomoku_app.coach.hints import area_round
from gomoku_app.coach.patterns import Pattern, pattern_of, purpose_of
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Move, Position
from gomoku_app.language import _, ngettext
from gomoku_app.learning.exercise import Judgement, Ruling, Search
from gomoku_app.learning.feedback import refutation, right_move
from gomoku_app.text.coach import does
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import line_slides
from gomoku_app.text.prose import joined

_SHORT = 5  # Plies. A learner who misses so short a win would be lost in a longer one.
_LONGEST_SHOWN = 7  # Plies of the defender's own win. A longer one is beside the point.


@dataclass(frozen=True)
class FindWin:
    """The exercise of playing a plan's win, or any other, until the five cannot be stopped."""

    plan: Plan
    last: Move | None = None  # The defender's move that led here.
    news: str = ""  # What happened before this position.

    @property
    def position(self) -> Position:
        return self.plan.position

    @property
    def goal(self) -> str:
        return _("Win in {count}").format(count=own_moves(self.plan.plies))

    def prompt(self) -> Slide:
        count = own_moves(self.plan.plies)
        task = ngettext(
            "{colour} plays and wins in {count} move.",
            "{colour} plays and wins in {count} moves.",
            count,
        )
        colour = colour_name(self.position.to_move, self.position.rules)
        return Slide(
            self.position,
            joined(self.news, task.format(colour=colour, count=count)),
            last=self.last,
        )

    def judge(self, move: Move) -> Judgement | Search:
        after, line = self.position.play(move), self.plan.line
        if after.outcome and after.outcome.winner:
            return Judgement(Ruling.SOLVED, [Slide(after, last=move)])
        if after.outcome:
            draws = _("{move} only draws.").format(move=move_name(move))
            return Judgement(Ruling.WRONG, [Slide(self.position, draws, (move,))])
        if move == line[0] and len(line) > 2:
            return self._going_on(move, line[1], line[2:], self.plan.plies - 2)
        return partial(self._search, move)

    def hints(self) -> list[Slide]:
        move, idea = self.plan.line[0], idea_of_win(self.plan)
        stones = purpose_of(self.position, move).stones
        area = frozenset() if stones else area_round(move, self.position)
        look = (
            _("Look at the marked stones.")
            if stones
            else _("Look in the marked area.")
            if area
            else ""
        )
        clue = joined(idea.sentence if idea else "", look)
        first = [replace(self.prompt(), words=clue, stones=stones, area=area)] if clue else []
        return [*first, replace(right_move(self.position, move), last=self.last)]

    def solution(self) -> list[Slide]:
        return line_slides(self.position, self.plan.line, by=2)

    def _going_on(self, move: Move, reply: Move, line: tuple[Move, ...], plies: int) -> Judgement:
        """Return the judgement of a move that wins. Unless only the five is left, it goes on."""
        rules, position = self.position.rules, self.position.play(move).play(reply)
        praise = _("Right.") if plies < self.plan.plies else _("That still wins, but more slowly.")
        them = colour_name(self.position.to_move.other, rules)
        answer = _("{them} answers at {reply}.").format(them=them, reply=move_name(reply))
        made = does(purpose_of(self.position, move), rules)
        if plies == 1:
            stones = purpose_of(self.position, move).stones
            words = joined(made, _("{them} cannot stop five now.").format(them=them))
            won = Slide(self.position.play(move), words, last=move, stones=stones)
            return Judgement(Ruling.SOLVED, [won])
        rest = FindWin(Plan(position, line, plies), reply, joined(praise, made, answer))
        return Judgement(Ruling.RIGHT, [rest.prompt()], rest)

    def _search(self, move: Move, adviser: Adviser) -> Judgement:
        """Judge a move that is not the known one, by whether it is proved to win or to lose."""
        after = self.position.play(move)
        proof = adviser.loss(after, 0.5)
        is_proved = proof.verdict is Verdict.WIN and proof.line
        reply = Evaluation.of(proof) if is_proved else adviser.evaluate(after)
        if 0 < (reply.win_in or 0) <= _LONGEST_SHOWN:
            return refutation(self.position, move, Plan(after, reply.line, reply.win_in or 0))
        defended, plies = after.play(reply.line[0]), 1 - (reply.win_in or 0)
        if reply.is_lost and self.plan.plies <= _SHORT and plies > self.plan.plies:
            words = _("That wins too, but more slowly. Find the quicker way.")
            steps = line_slides(self.position, (move, *reply.line), by=2)[1:]
            return Judgement(Ruling.UNCLEAR, [Slide(self.position, words, (move,)), *steps])
        if reply.is_lost:
            # The main search proves a win without always giving all of its line.
            rest = reply.line[1:] or adviser.evaluate(defended).line
            return self._going_on(move, reply.line[0], rest, plies - 2)
        is_over = defended.outcome or adviser.win(defended, 0.5).verdict is Verdict.NONE
        if reply.is_won:
            ruling, words = Ruling.WRONG, _("{them} answers at {reply}, and your chance is gone.")
        elif is_over and reply.chance >= HOPELESS:
            ruling, words = Ruling.WRONG, _("{them} answers at {reply}, and your threats run out.")
        elif pattern_of(self.position, move) < Pattern.OPEN_THREE and not self.plan.starts_quietly:
            ruling = Ruling.WRONG
            words = _("That is no three or four, so {them} has time to play {reply}.")
        else:
            ruling = Ruling.UNCLEAR
            words = _("{them} answers at {reply}, and no win can be proved. There is a surer way.")
        them = colour_name(after.to_move, after.rules)
        words = words.format(them=them, reply=move_name(reply.line[0]))
        return Judgement(ruling, [Slide(self.position, words, (move, reply.line[0]))])
