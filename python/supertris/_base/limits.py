"""The stated limits. Those that C++ enforces too are repeated in its `limits.hpp`.

Each needs a `#:` comment, which becomes its row in the manual's table of limits.
"""

MAX_LEVEL = 255  #: Levels of nesting under `fractal`
MAX_SUDOKU = 8  #: The N of `sudoku=N`
MAX_DEPTH = 255  #: The `depth` of a count or a search
MAX_THREADS = 1024  #: `threads`, and the parallel games of a match
MAX_GAMES = 10**14  #: The `games` of `playouts`
MAX_SEED = 2**64 - 1  #: A `seed`
MAX_HASH_MB = 2**31 - 1  #: The `hash_mb` of a count
MAX_ENGINE_HASH_MB = 2**20  #: The `hash_mb` of an engine or a proof
MAX_MEMORY_MB = 2**20  #: The `memory_mb` of `count_positions`
MAX_NODES = 2**64 - 1  #: The `nodes` of a search or a proof
MAX_LINES = 729  #: The `lines` of a search
#: The most moves that `forced_wins` looks ahead.
MAX_WITHIN = 120
MAX_PROOF_MOVES = 255  #: The moves in one line of a written proof
MAX_SECONDS = 10**9  #: A `time` in seconds, unless it is infinite
STRONGEST_LEVEL = 10  #: An engine's `level`
MAX_MATCH_GAMES = 10**7  #: The games of a match
MAX_OPENING_MOVES = 100  #: The random moves of a match's opening
MAX_PICTURE_SIZE = 4096  #: The `size` of a picture: its width in pixels

MAX_RULES_TEXT = 1_000  #: Characters in the text of rules
MAX_MOVE_TEXT = 1_000  #: Characters in a move
MAX_POSITION_TEXT = 1_000_000  #: Characters in a position
MAX_JSON_TEXT = 32_000_000  #: Characters in a game's JSON
MAX_GAME_TEXT = 16_000_000  #: Characters in one game, or one line, of a record file
MAX_COMMAND_TEXT = 16_000_000  #: Characters in a UGI command or a line of CodinGame input
MAX_TAG_TEXT = MAX_POSITION_TEXT  #: Characters in the value of a record's tag
MAX_COMMENT_TEXT = 1_000_000  #: Characters in a record's comment

MAX_TAGS = 1_000  #: Tags in one game of a record
MAX_COMMENTS = 100_000  #: Comments and annotations in one game of a record
MAX_VARIATIONS = 100_000  #: Variations in one game of a record
MAX_VARIATION_DEPTH = 64  #: Variations, one inside the other
