"""What one request may ask. docs/server.md states these."""

BODY_BYTES = 8_000_000
MOVES = 100_000
GAMES_IN_A_FILE = 1_000
SECONDS = 10.0
LEAST_SECONDS_A_MOVE = 0.01  # What a review is charged, even if it asks for less.
LINES = 10
SEARCHES_AT_ONCE = 4
SECONDS_IN_QUEUE = 2.0
TABLE_MB = 16
