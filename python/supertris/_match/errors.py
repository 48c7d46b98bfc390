"""The ways in which a player can fail."""

CRASH, LATE, ILLEGAL = "crash", "late answer", "illegal move"


class PlayerError(RuntimeError):
    """In a match, this forfeits the game. `cause` is `CRASH`, `LATE` or `ILLEGAL`."""

    def __init__(self, cause: str, detail: str, traceback: str | None = None) -> None:
        super().__init__(cause, detail, traceback)
        self.cause, self.detail, self.traceback = cause, detail, traceback

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}"


class StartError(ValueError):
    """A player cannot play at all, so no game is played."""

    @classmethod
    def of(cls, name: str, error: PlayerError) -> "StartError":
        return cls(f"{name} did not start: {error.detail}")
