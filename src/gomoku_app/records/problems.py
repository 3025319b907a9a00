"""What can be wrong with a game file."""

from gomoku_app.game.errors import Problem
from gomoku_app.language import N_


class RecordProblem(Problem):
    # Places. Each has another problem as its `cause`.
    IN_FILE = N_("{name}: {cause}")
    IN_GAME = N_("Game {number}: {cause}")
    AT_LINE = N_("Line {number}: {cause}")
    AT_BYTE = N_("Byte {number}: {cause}")
    BAD_MOVE = N_("Move {number}: {cause}")
    BRANCH_ENDED = N_("Move {number}: {cause} That line of play ends before it.")

    # Files that cannot be read.
    NO_SUCH_FILE = N_("There is no such file.")
    NEITHER_FILE_NOR_MOVES = N_('"{text}" is neither a file nor a list of moves such as h8i9j10.')
    UNREADABLE = N_("It cannot be read ({cause}).")
    TOO_BIG = N_("It is larger than the limit of {megabytes} MB.")
    TOO_MANY_MOVES = N_("It holds more than the limit of {limit} moves.")
    TOO_MANY_STONES = N_("It holds more than the limit of {limit} setup stones.")
    TOO_MANY_GAMES = N_("It holds more than the limit of {limit} games.")
    NO_GAME = N_(
        "There is no game in it: it is not SGF, Piskvork, RenLib, PlayOK or moves such as h8 i9."
    )
    NOT_SGF = N_('"{text}" is not an SGF property such as B[hh].')
    BAD_VALUE = N_('"{text}" is not a valid value of {key}.')
    NOT_A_MOVE = N_('"{text}" is not a move.')
    OTHER_GAME = N_('GameType "{text}" is not five in a row.')

    # Warnings on reading.
    CUT_SHORT = N_("It stops in the middle of a game. The part before was read.")
    TEXT_SKIPPED = N_('"{text}" is not part of a game and was skipped.')
    BYTES_SKIPPED = N_("The rest comes after the last move and was skipped.")
    BAD_CHARACTERS = N_("Some characters could not be decoded and were replaced.")
    LINES_JOINED = N_('The lines were read as one game. If they are several, start each with "1.".')
    MORE_WARNINGS = N_("Warnings not shown: {count}.")

    # Files that cannot be written.
    UNKNOWN_EXTENSION = N_("The name must end in .sgf, .psq or .txt.")
    READ_ONLY_FORMAT = N_("That format is only read. Write .sgf, .psq or .txt.")
    FILE_EXISTS = N_("The file already exists.")
    NEEDS_FORCE = N_("{name} already exists. Add --force to replace it.")
    UNWRITABLE = N_("It cannot be written ({cause}).")
    NOTHING_TO_WRITE = N_("There is nothing that this format can hold.")
    NEEDS_SGF = N_("Moves in turn cannot reach this position. Write it as .sgf.")

    # Warnings on writing.
    LOST_GAMES = N_("This format holds one game: only the first of {count} is kept.")
    LOST_MOVES = N_("This format cannot hold move {number}, so the game stops there.")
    LOST_VARIATIONS = N_("This format does not keep variations.")
    LOST_COMMENTS = N_("This format does not keep comments.")
    LOST_PROPERTIES = N_("This format does not keep these properties: {names}.")
    LOST_SETUP = N_("This format has no setup stones, so they became moves.")
    LOST_NAMES = N_("This format does not keep the players' names.")
    LOST_DATE = N_("This format does not keep the date.")
    LOST_RESULT = N_("This format does not keep the stated result.")
    LOST_SIZE = N_("This format does not keep the size: read it with --size {size}.")
    LOST_CONNECT = N_(
        "This format does not keep the line length: read it with --connect {connect}."
    )
    LOST_RULE = N_("This format does not keep the rule: read it with --rule {rule}.")
