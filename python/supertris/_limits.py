"""The stated limits. Those that C++ enforces too are repeated in its `limits.hpp`."""

MAX_LEVEL = 255
MAX_SUDOKU = 8
MAX_DEPTH = 255
MAX_THREADS = 1024
MAX_GAMES = 10**14
MAX_SEED = 2**64 - 1
MAX_HASH_MB = 2**31 - 1

# Lengths of text, in characters.
MAX_RULES_TEXT = 1_000
MAX_MOVE_TEXT = 1_000
MAX_POSITION_TEXT = 1_000_000
MAX_JSON_TEXT = 32_000_000
MAX_GAME_TEXT = 16_000_000
MAX_TAG_TEXT = MAX_POSITION_TEXT
MAX_COMMENT_TEXT = 1_000_000

# In one game of a record.
MAX_TAGS = 1_000
MAX_COMMENTS = 100_000
