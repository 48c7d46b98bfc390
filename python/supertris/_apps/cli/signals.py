"""Ending in good order on Ctrl-C, `kill` or a closed terminal."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


class Signals:
    """The first signal raises `KeyboardInterrupt`. Later ones must not cut the clean-up short."""

    def __init__(self) -> None:
        self.received: int | None = None
        self._is_held = False

    def handle(self, number: int, _frame: object) -> None:
        if self.received is None:
            self.received = number
            self._act()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Delays the exit until the block has finished."""
        self._is_held = True
        yield
        self._is_held = False
        self._act()

    def _act(self) -> None:
        if self.received is not None and not self._is_held:
            raise KeyboardInterrupt  # From a Python player, `SystemExit` would be a forfeit.


@contextmanager
def orderly_signals() -> Iterator[Signals]:
    """A signal that is ignored, as under `nohup`, stays ignored."""
    signals = Signals()
    numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    before = {
        number: signal.signal(number, signals.handle)
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield signals
    except KeyboardInterrupt:
        raise SystemExit(
            128 + (signals.received or signal.SIGINT)
        ) from None  # As shells report it.
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
