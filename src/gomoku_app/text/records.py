"""Words for trouble with game files."""

from gomoku_app.records.problems import RecordProblem
from gomoku_app.text.language import N_

PROBLEMS = {
    RecordProblem.IN_FILE: N_("{name}: {cause}"),
    RecordProblem.IN_GAME: N_("Game {number}: {cause}"),
    RecordProblem.AT_LINE: N_("Line {number}: {cause}"),
    RecordProblem.AT_BYTE: N_("Byte {number}: {cause}"),
    RecordProblem.BAD_MOVE: N_("Move {number}: {cause}"),
    RecordProblem.BRANCH_ENDED: N_("Move {number}: {cause} That line of play ends before it."),
    RecordProblem.NO_SUCH_FILE: N_("There is no such file."),
    RecordProblem.NEITHER_FILE_NOR_MOVES: N_(
        '"{text}" is neither a file nor a list of moves such as h8i9j10.'
    ),
    RecordProblem.UNREADABLE: N_("It cannot be read ({cause})."),
    RecordProblem.TOO_BIG: N_("It is larger than the limit of {megabytes} MB."),
    RecordProblem.TOO_MANY_MOVES: N_("It holds more than the limit of {limit} moves."),
    RecordProblem.TOO_MANY_STONES: N_("It holds more than the limit of {limit} setup stones."),
    RecordProblem.TOO_MANY_GAMES: N_("It holds more than the limit of {limit} games."),
    RecordProblem.NO_GAME: N_(
        "There is no game in it: it is not SGF, Piskvork, RenLib, PlayOK or moves such as h8 i9."
    ),
    RecordProblem.NOT_SGF: N_('"{text}" is not an SGF property such as B[hh].'),
    RecordProblem.BAD_VALUE: N_('"{text}" is not a valid value of {key}.'),
    RecordProblem.NOT_A_MOVE: N_('"{text}" is not a move.'),
    RecordProblem.OTHER_GAME: N_('GameType "{text}" is not five in a row.'),
    RecordProblem.CUT_SHORT: N_("It stops in the middle of a game. The part before was read."),
    RecordProblem.TEXT_SKIPPED: N_('"{text}" is not part of a game and was skipped.'),
    RecordProblem.BYTES_SKIPPED: N_("The rest comes after the last move and was skipped."),
    RecordProblem.BAD_CHARACTERS: N_("Some characters could not be decoded and were replaced."),
    RecordProblem.LINES_JOINED: N_(
        'The lines were read as one game. If they are several, start each with "1.".'
    ),
    RecordProblem.MORE_WARNINGS: N_("Warnings not shown: {count}."),
    RecordProblem.UNKNOWN_EXTENSION: N_("The name must end in .sgf, .psq or .txt."),
    RecordProblem.READ_ONLY_FORMAT: N_("That format is only read. Write .sgf, .psq or .txt."),
    RecordProblem.FILE_EXISTS: N_("The file already exists."),
    RecordProblem.NEEDS_FORCE: N_("{name} already exists. Add --force to replace it."),
    RecordProblem.UNWRITABLE: N_("It cannot be written ({cause})."),
    RecordProblem.NOTHING_TO_WRITE: N_("There is nothing that this format can hold."),
    RecordProblem.NEEDS_SGF: N_("Moves in turn cannot reach this position. Write it as .sgf."),
    RecordProblem.LOST_GAMES: N_("This format holds one game: only the first of {count} is kept."),
    RecordProblem.LOST_MOVES: N_("This format cannot hold move {number}, so the game stops there."),
    RecordProblem.LOST_VARIATIONS: N_("This format does not keep variations."),
    RecordProblem.LOST_COMMENTS: N_("This format does not keep comments."),
    RecordProblem.LOST_PROPERTIES: N_("This format does not keep these properties: {names}."),
    RecordProblem.LOST_SETUP: N_("This format has no setup stones, so they became moves."),
    RecordProblem.LOST_NAMES: N_("This format does not keep the players' names."),
    RecordProblem.LOST_DATE: N_("This format does not keep the date."),
    RecordProblem.LOST_RESULT: N_("This format does not keep the stated result."),
    RecordProblem.LOST_SIZE: N_("This format does not keep the size: read it with --size {size}."),
    RecordProblem.LOST_CONNECT: N_(
        "This format does not keep the line length: read it with --connect {connect}."
    ),
    RecordProblem.LOST_RULE: N_("This format does not keep the rule: read it with --rule {rule}."),
}
