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
# A kind is the best two shapes, and whether the colour has fouls to fear.
SHAPES_MASK = 0xFFFF
KIND_SHIFT = 16
KIND_MASK = 0xFF
FOUL_SHIFT = 26
LOOKS_FOUL = 1 << FOUL_SHIFT
THREAT_SHIFT = FOUL_SHIFT + 1
SHAPES = FOUL + 1
KINDS = SHAPES * (SHAPES + 1)

# A view is what both colours see on one line through a point, with white's in the upper 16 bits:
# the shape, and where the network's weights for that line begin.
ROW_MASK = 0xFFF0

# A frame holds the board's totals after one move: first, for each colour, how many points
# look foul, and how many make each threat from MAKES_DOUBLE_THREE up.
COUNT_BITS = 9
LEFT = 2  # The box round the stones. Its right and upper bounds lie outside it.
RIGHT = LEFT + 1
BOTTOM = LEFT + 2
UPPER = LEFT + 3
MOVE = LEFT + 4
LOGGED = LEFT + 5
FRAME = 8
MOST_FRAMES = 1200  # A pass may go before each stone of a position that is set up.
# The log has an entry for each stone, and each view that it changes.
MOST_ENTRIES = MOST_MOVES * (5 + 8 * MARGIN)

# How hard the opponent presses the side to move.
CALM = 0
PRESSED = 1  # It has a point for a four-three or a double three.
THREATENED = 2  # It has a point for an open four.
FORCED = 3  # It has a point for a five.

# The network. A point has ROW features, in pairs: one for black, and the same one for white.
# The first CONTEXT of them also take in messages, which are the next CONTEXT features of the
# points up to MESSAGE_RANGE away along its lines.
ROW = 64
CONTEXT = 16
MESSAGE_RANGE = 3
HIDDEN = 32
# The offsets of its layers. The totals of the features come first, with the mover as black.
FIRST_LAYER = ROW
SECOND_LAYER = FIRST_LAYER + HIDDEN
POLICY_WEIGHTS = SECOND_LAYER + HIDDEN  # What each feature adds to a move's score.
LAYERS = POLICY_WEIGHTS + ROW
# The offsets of its weights, as black uses them. There is a row for each shape, and for each
# pattern of a line in five in a row; then the same for diagonals; then one for each kind.
# A line's gates weigh the messages that come along it.
PATTERNS = 496
LINES = SHAPES + PATTERNS
DIAGONAL_ROWS = LINES * ROW
KIND_ROWS = 2 * DIAGONAL_ROWS
GATES = KIND_ROWS + KINDS * ROW
MIRRORED = GATES + 2 * LINES * CONTEXT  # White has all before this with each pair swapped.
SITUATIONS = 3 * FORCED  # The pressure: without fouls, for black with them, and for white.
FIRST_MATRIX = MIRRORED
SECOND_MATRIX = FIRST_MATRIX + HIDDEN * ROW
POLICY_MATRIX = SECOND_MATRIX + HIDDEN * HIDDEN
VALUE_ROW = POLICY_MATRIX + ROW * HIDDEN  # Over both layers.
FIRST_BIASES = VALUE_ROW + 2 * HIDDEN
SECOND_BIASES = FIRST_BIASES + SITUATIONS * HIDDEN
POLICY_BIASES = SECOND_BIASES + HIDDEN
# Then move scores for the columns and rows between a point and each of the last two moves.
NEARNESS_SCORES = POLICY_BIASES + FORCED * ROW
FAR = 5
NEARNESSES = (FAR + 1) * (FAR + 1)
WEIGHTS = NEARNESS_SCORES + 2 * NEARNESSES
# Its numbers have this many bits after the point. The features of a full board fit in a short.
ROW_BITS = 9
FEATURE_BITS = 6
MESSAGE_SHIFT = 6
GATE_BITS = 16 + ROW_BITS - FEATURE_BITS - MESSAGE_SHIFT
LAYER_BITS = 8
MATRIX_BITS = 10
MOST_FEATURE = (1 << FEATURE_BITS) - 1
MOST_IN_A_LAYER = 16383
MOVE_BITS = FEATURE_BITS + LAYER_BITS - 5

SCORE_UNIT = 200  # A score this much higher multiplies the odds of winning by e.
MOVE_SCORE_UNIT = 32  # A move score this much higher does so for the odds that a move is the best.
FAR_MOVE_SCORE = -2000

# A five in n plies scores WIN - n. A win against every reply that was tried, when some were not,
# scores DOUBT less.
WIN = 30000
PROVED = WIN - 1000
DOUBT = 2000
DECISIVE = PROVED - DOUBT
MOST_VALUE = 6000

PLY = 16  # Depth is counted in fractions of a ply.
# Extensions: making an open three or a four costs less than a ply, and so does answering a three.
THREAT_DEPTH = 12
DEFENCE_DEPTH = 6
FEW_POINTS = 30  # With no more empty points than this, no move is left out.

# Futility pruning and razoring: a position this far above or below the window is not searched.
FUTILITY_A_PLY = 65
FUTILITY_WHEN_PRESSED = 126
RAZORING = 178
RAZORING_A_PLY = 120
# Move-count pruning: the moves that are tried where no depth is left. More depth adds some.
MOVE_COUNT = 2
DEPTH_A_MOVE = 15
MOVE_COUNT_WHEN_LOSING = 6
MOVE_COUNT_AT_ROOT = 12
# Policy pruning: a move whose score is further than this below the likeliest one's is not tried.
# That difference is called the move's gap.
POLICY_MARGIN = 58
POLICY_MARGIN_A_PLY = 16
# Late move reductions: the depth that is taken off each move after the first.
REDUCTION = 3
REDUCTION_WHEN_THREATENED = 3
REDUCTION_WHEN_LATE = 9  # For log(depth) * log(moves tried).
REDUCTION_WHEN_UNLIKELY = 7  # For each MOVE_SCORE_UNIT of its gap.
PV_DISCOUNT = 14  # A move at a node of the principal variation is reduced this much less.
HISTORY_SHIFT = 4  # A move's history score is shifted down by this before it is added.

# What a score in the hash table says of the true one.
LOWER_BOUND = 1
UPPER_BOUND = 2
EXACT = 3

# The prover's answers, besides a number of plies.
NO_WIN = 0
TOO_DEEP = -1
LONGEST_PROOF = MOST_PLIES - 2

# The hash table keeps its other contents under salted keys. The solver has two, the prover four.
VALUE_SALT = 1
SOLVER_SALT = 2
PROVER_SALT = 4

# The solver. A cost that is MOVE_SCORE_UNIT higher stands for a proof e times as large.
HOPELESS = 20000
SOLVER_WIDTH = 64  # The most moves that it works on in one position.
QUIET_ATTACKS = 12
FIRST_QUIET_ATTACKS = 40
OPEN_DEFENCES = 3  # The others wait until one of these is refuted.
SOLVER_PATIENCE = 16  # How far an attack's cost may pass the next one's before it is left.
# A first estimate grows by this for each SCORE_UNIT that the value is below SURE_VALUE.
SURE_VALUE = 1200
COST_OF_SHORTFALL = 28
# These are added for any attack, for one that threatens only a win by fours, and for a quiet one.
COST_OF_A_MOVE = 4
COST_OF_A_THREAT = 30
COST_OF_A_QUIET_MOVE = 110
# Sixteenths of a move's gap that count as cost. A three or a four is never very unlikely.
GAP_WHEN_TRIED = 6
GAP_WHEN_UNTRIED = 13
MOST_GAP_OF_A_THREAT = 160
SUM_REACH = 88  # A cost this far below another adds nothing to it.
MOST_WORK = 200  # The hash table keeps the answers that took most nodes, counted up to here.
# The solver's nodes, for each 100 of the main search.
SOLVER_SHARE = 15
SOLVER_SHARE_WHEN_DECIDED = 150
PLIES_PAST_DOUBT = 8  # How much longer than a win in doubt the first proof may be.
