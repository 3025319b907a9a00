"""Whole numbers that compiled code reads without the GIL. The build makes a C enum of them."""

# What stands on a point. The other colour is `colour ^ 1`.
BLACK = 0
WHITE = 1
EMPTY = 2
EDGE = 3

# A point is an index into rows of STRIDE, with a margin of edge all round.
STRIDE = 32
MARGIN = 6
POINTS = 1152
POINT_BITS = 11
NO_POINT = 0
MOST_MOVES = 512
MOST_PLIES = 120

# What a stone would be part of on one line. A wide shape can grow in more ways than an open one.
DEAD = 0
ONE = 1
OPEN_ONE = 2
TWO = 3
OPEN_TWO = 4
WIDE_TWO = 5
THREE = 6
OPEN_THREE = 7
WIDE_THREE = 8
FOUR = 9
OPEN_FOUR = 10
FIVE = 11
FOUL = 12  # Black's overline or two fours on one line, under Renju.

# What a stone would make on its four lines together.
NOTHING = 0
MAKES_TWO = 1
MAKES_THREE = 2  # An open one.
MAKES_DOUBLE_THREE = 3
MAKES_FOUR = 4
MAKES_FOUR_AND_MORE = 5  # And a closed three, so another four can follow.
MAKES_FOUR_THREE = 6
MAKES_OPEN_FOUR = 7  # Or two fours: no reply stops it.
MAKES_FIVE = 8
THREATS = 9

# A prospect is one colour's view of one point: four shapes of four bits, their kind, their threat.
# A kind is the four shapes in any order.
SHAPES_MASK = 0xFFFF
KIND_SHIFT = 16
KIND_MASK = 0x7FF
THREAT_SHIFT = 27
KINDS = 1365

# A frame holds the board's totals after one move: first each colour's count of each threat.
VALUE = 2 * THREATS  # Of the position, for each colour if it is to move.
LEFT = VALUE + 2  # The box round the stones. Its right and upper bounds lie outside it.
RIGHT = LEFT + 1
BOTTOM = LEFT + 2
UPPER = LEFT + 3
MOVE = LEFT + 4
LOGGED = LEFT + 5
FRAME = 28
MOST_FRAMES = 1200  # A pass may go before each stone of a position that is set up.
LOG_A_MOVE = 4 * (1 + 8 * MARGIN)

# How hard the opponent presses the side to move.
CALM = 0
PRESSED = 1  # It has a point for a four-three or a double three.
THREATENED = 2  # It has a point for an open four.
FORCED = 3  # It has a point for a five.

# The weights. First a row for each kind: its value to the side to move and to the other, then for
# each pressure below FORCED the move scores for making it and for spoiling it.
ROW = 8
MOVE_SCORES = 2
# Then, for both sides and each threat, the value of having no, one, two or more points for it.
COUNT_VALUES = KINDS * ROW
COUNTED = 4
# Then move scores for the columns and rows between a point and each of the last two moves.
NEARNESS_SCORES = COUNT_VALUES + 2 * THREATS * COUNTED
FAR = 5
NEARNESSES = (FAR + 1) * (FAR + 1)
WEIGHTS = NEARNESS_SCORES + 2 * NEARNESSES
SCORE_UNIT = 200  # A score this much higher multiplies the odds of winning by e.
VALUE_BITS = 3  # Values are stored this much finer than scores, as many are added up.
MOVE_SCORE_UNIT = 32  # A move score this much higher does so for the odds that a move is the best.

# A five in n plies scores WIN - n. A win against every reply that was tried, when some were not,
# scores DOUBT less.
WIN = 30000
PROVED = WIN - 1000
DOUBT = 2000
DECISIVE = PROVED - DOUBT
MOST_VALUE = 6000

PLY = 16  # Depth is counted in fractions of a ply.
FEW_POINTS = 30  # With no more empty points than this, no move is left out.

# Pruning. A position this far above or below the window, for each ply of depth, is not searched.
LEAD_A_PLY = 45
ARREARS_A_PLY = 95
# The moves tried where no depth is left; each ply adds some.
MOVES = 3
MOVES_WHEN_LOSING = 6
FIRST_MOVES = 12
# A move whose score is further than this below the likeliest one's is not tried.
GAP = 80
GAP_A_PLY = 20
# Changes of depth: for log(depth) * log(moves tried), and for each MOVE_SCORE_UNIT of that gap.
LESS_WHEN_LATE = 9
LESS_WHEN_UNLIKELY = 5
MORE_ON_MAIN_LINE = 12

# What a score in the hash table says of the true one.
AT_LEAST = 1
AT_MOST = 2
EXACT = 3

# The prover's answers, besides a number of plies.
NO_WIN = 0
TOO_DEEP = -1
