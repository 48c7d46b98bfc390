"""What the server allows. Each `#:` comment becomes a row in the manual's table of limits."""

BODY_BYTES = 8_000_000  #: Bytes in a body, also once it is unpacked
MOVES = 100_000  #: Moves in a game
GAMES_IN_A_FILE = 1_000  #: Games in a file
SECONDS = 10.0  #: Seconds for a search, or for all the moves of a review
LEAST_SECONDS_A_MOVE = 0.01  #: Seconds charged for each move of a review that asks for less
LINES = 10  #: The `lines` of a search
SEARCHES_AT_ONCE = 4  #: Searches and reviews at once
SECONDS_IN_QUEUE = 2.0  #: Seconds that a search waits for its turn
TABLE_MB = 16  #: Megabytes in the table of each search

# These leave room for the longest game, with a comment and a mark on every move.
JSON_VALUES = 500_000  #: Values in a JSON body
JSON_KEYS = 250_000  #: Keys in a JSON body
JSON_CONTAINERS = 210_000  #: Lists and objects in a JSON body

SMALL_BYTES = 64_000  #: Bytes in a small request, which never waits for a large one
SMALL_JOBS_AT_ONCE = 4  #: Small requests worked on at once
LARGE_JOBS_AT_ONCE = 2  #: Large JSON requests parsed and replayed at once
PROCESSES_AT_ONCE = 2  #: Large texts read or written at once, each in a process of its own
PROCESS_MB = 500  #: Megabytes of memory for such a process
ANSWER_BYTES = 64_000_000  #: Bytes of JSON in the games of one text
BYTES_HELD = 128_000_000  #: Bytes in all the large bodies and answers that are on their way

FRIENDS_GAMES = 2_000  #: Games between friends that are kept
IDLE_DAYS = 30  #: Days that such a game is kept after its last change
FRIENDS_MOVES = 10_000  #: Moves after which such a game is drawn
CLOCK_SECONDS = 86_400  #: Seconds on a clock at the start, and in its increment
NAME_CHARACTERS = 30  #: Characters in a player's name
CONNECTIONS = 1_000  #: Live connections to all such games
SPECTATORS = 50  #: Spectators of one game
MESSAGE_BYTES = 4_096  #: Bytes in a message on a live connection
SILENT_SECONDS = 10  #: Seconds that a live connection has to say hello, or to answer a ping
