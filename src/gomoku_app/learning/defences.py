"""The exercise of finding one move that holds, or that keeps a position good."""

from dataclasses import dataclass, replace
from functools import partial

from gomoku_app.coach.adviser import Adviser
from gomoku_app.coach.diagnosis import loss_of
from gomoku_app.coach.hints import area_round
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import is_four, purpose_of
from gomoku_app.coach.plans import passed
from gomoku_app.coach.puzzles import HOLDING_CHANCE, Puzzle, PuzzleTask
from gomoku_app.coach.slide import Slide
from gomoku_app.coach.targets import Target
from gomoku_app.game import Colour, Move, Position
from gomoku_app.game.position import play_all
from gomoku_app.language import N_, _
from gomoku_app.learning.exercise import Judgement, Ruling, Search
from gomoku_app.learning.feedback import refutation, right_move
from gomoku_app.text.coach import does
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import line_slides, plan_phrase, threat_sentence
from gomoku_app.text.prose import joined

_LONGEST_DELAYED = 9  # Plies of a win that a four may only put off.
_PLAIN_THREATS = (Idea.FOUR, Idea.OPEN_THREE, Idea.BROKEN_THREE)
_ANY_DEFENCE = N_("{colour} to play. Find {them}'s threat, and stop it.")
_WITH_A_THREAT = N_("{colour} to play. Meet {them}'s threat with a threat of your own.")
_DEFENCES: dict[Idea | None, str] = {
    Idea.FOUR: _ANY_DEFENCE,
    Idea.OPEN_THREE: _ANY_DEFENCE,
    Idea.BROKEN_THREE: _ANY_DEFENCE,
    Idea.CROSSING: _ANY_DEFENCE,
    Idea.FOURS_AGAINST: _ANY_DEFENCE,
    Idea.THREES_AGAINST: _ANY_DEFENCE,
    Idea.WRONG_END: N_("{colour} to play. Block {them}'s three with care: not every block holds."),
    Idea.INITIATIVE: _WITH_A_THREAT,
    Idea.COUNTER_FOUR: _WITH_A_THREAT,
}


@dataclass(frozen=True)
class FindMove:
    """The exercise for a puzzle whose task is to defend, or to improve on a mistake."""

    puzzle: Puzzle

    @property
    def position(self) -> Position:
        return self.puzzle.position

    @property
    def goal(self) -> str:
        return _("Defend") if self._is_a_defence else _("Find a good move")

    def prompt(self) -> Slide:
        if self._is_a_defence:
            task = _(_DEFENCES.get(self.puzzle.idea, _ANY_DEFENCE))
        else:
            task = _("{colour} to play. Build your own lines, or spoil {them}'s.")
        colour, them = (colour_name(c, self.position.rules) for c in self._sides)
        return Slide(self.position, task.format(colour=colour, them=them))

    def judge(self, move: Move) -> Judgement | Search:
        if move in self.puzzle.line and self.puzzle.idea is Idea.WRONG_END:
            return partial(self._right_end, move)
        if self.position.play(move).outcome or move in self.puzzle.line:
            return self._solved(move)
        return partial(self._search, move)

    def hints(self) -> list[Slide]:
        move, threat, idea = self.puzzle.line[0], self.puzzle.plan, self.puzzle.idea
        advice = idea.sentence if idea else ""
        if threat:
            clue = Slide(
                self.position, joined(threat_sentence(threat), advice), stones=threat.stones
            )
        else:
            area = area_round(move, self.position)
            look = _("Look in the marked area.") if area else ""
            clue = Slide(self.position, joined(advice, look), area=area)
        return [*([clue] if clue.words else []), right_move(self.position, move)]

    def solution(self) -> list[Slide]:
        answer, threat = right_move(self.position, self.puzzle.line[0]), self.puzzle.plan
        if len(self.puzzle.line) > 1:
            words = joined(answer.words, _("Any of the marked points keeps you in the game."))
            answer = replace(answer, words=words, good=frozenset(self.puzzle.line))
        if not threat or threat.is_plain:
            return [answer]
        lead = _("If you ignore the threat:")
        danger = line_slides(threat.position, threat.line, by=2)
        return [answer, *(replace(slide, words=f"{lead}\n{slide.words}") for slide in danger)]

    @property
    def _is_a_defence(self) -> bool:
        """Whether there is a threat to meet. The initiative can also be taken without one."""
        idea = self.puzzle.idea
        is_defensive = idea in _DEFENCES and idea is not Idea.INITIATIVE
        return self.puzzle.task is PuzzleTask.DEFEND or is_defensive

    @property
    def _sides(self) -> tuple[Colour, Colour]:
        return self.position.to_move, self.position.to_move.other

    def _solved(self, move: Move) -> Judgement:
        """Return the judgement of a right move, which says what it stops or makes."""
        threat, purpose = self.puzzle.plan, purpose_of(self.position, move)
        if threat and is_four(self.position, move):
            them = colour_name(self._sides[1], self.position.rules)
            words = _("{them} must answer that four, and its stone then helps you to hold.")
            words, stones = words.format(them=them), purpose.stones
        elif threat and not threat.is_plain:
            words, stones = _("That stops {plan}.").format(plan=plan_phrase(threat)), threat.stones
        else:
            words, stones = does(purpose, self.position.rules), purpose.stones
        if not self._is_a_defence and move not in self.puzzle.line:
            other = _("{move} is good too.").format(move=move_name(self.puzzle.line[0]))
            words = joined(words, other)
        slide = Slide(self.position.play(move), words, last=move, stones=stones)
        return Judgement(Ruling.SOLVED, [slide])

    def _right_end(self, move: Move, adviser: Adviser) -> Judgement:
        """Return the judgement of a right block, which goes on to show how another would lose."""
        solved, position = self._solved(move), self.position
        for other in sorted(Target.BLOCK.points(position) - set(self.puzzle.line)):
            if plan := adviser.plan(position.play(other)):
                lead = _("That is the right side. Next, see what the block at {move} would allow.")
                first = replace(solved.slides[0], words=lead.format(move=move_name(other)))
                return solved._replace(slides=[first, *refutation(position, other, plan).slides])
        return solved

    def _search(self, move: Move, adviser: Adviser) -> Judgement:
        """Judge a move that is not among the known answers, by searching it."""
        position, puzzle = self.position, self.puzzle
        played = adviser.after(position, move)
        if plan := loss_of(position, played):
            return refutation(position, move, plan)
        line, them = played.line[:2], colour_name(self._sides[1], position.rules)
        if is_four(position, move) and self._is_still_threatened(line, adviser):
            words = _("{them} just blocks that four, and the danger is still there.")
            return Judgement(Ruling.UNCLEAR, [Slide(position, words.format(them=them), line)])
        if played.chance >= (
            HOLDING_CHANCE if puzzle.least_chance is None else puzzle.least_chance
        ):
            return self._solved(move)
        if puzzle.task is PuzzleTask.IMPROVE and puzzle.idea in _PLAIN_THREATS:
            # It was asked to stop the threat, and does. Which block is best is another lesson.
            [slide] = self._solved(move).slides
            better = _("{move} was stronger still.").format(move=move_name(puzzle.line[0]))
            return Judgement(Ruling.SOLVED, [replace(slide, words=joined(slide.words, better))])
        words = _("{them} answers at {reply}, and you lose ground. There is a better move.")
        words = words.format(them=them, reply=move_name(line[1]))
        return Judgement(Ruling.WRONG, [Slide(position, words, line)])

    def _is_still_threatened(self, four_and_block: tuple[Move, ...], adviser: Adviser) -> bool:
        """Return whether the opponent has a short win in hand both before a four and after it."""
        positions = self.position, play_all(self.position, four_and_block)
        plans = (adviser.plan(passed(position), 0.1) for position in positions)
        return all(plan and plan.plies <= _LONGEST_DELAYED for plan in plans)
