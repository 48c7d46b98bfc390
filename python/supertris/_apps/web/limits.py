"""What one request may ask. Each `#:` comment becomes a row in the manual's table of limits."""

BODY_BYTES = 8_000_000  #: Bytes in a body
MOVES = 100_000  #: Moves in a game
GAMES_IN_A_FILE = 1_000  #: Games in a file
SECONDS = 10.0  #: Seconds for a search, or for all the moves of a review
LEAST_SECONDS_A_MOVE = 0.01  #: Seconds charged for each move of a review that asks for less
LINES = 10  #: The `lines` of a search
SEARCHES_AT_ONCE = 4  #: Searches and reviews at once
SECONDS_IN_QUEUE = 2.0  #: Seconds that a search waits for its turn
TABLE_MB = 16  #: Megabytes in the table of each search
