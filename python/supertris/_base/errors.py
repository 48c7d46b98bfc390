"""The library's own exceptions."""


class NotationError(ValueError):
    """Text is not valid rules, a move, a position or a game; the message says why."""


class IllegalMoveError(ValueError):
    """A move cannot be played in this position; the message says why."""
