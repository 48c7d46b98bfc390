"""`Batch`: many games in NumPy arrays. The backend plays and describes them; the rest is here."""

from __future__ import annotations

from _thread import LockType, allocate_lock
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from supertris._backend import backend
from supertris._backend.slots import PASS, SLOT, Slots
from supertris._base.checks import as_flag, as_integer, show_integer, wrong_type
from supertris._base.errors import IllegalMoveError
from supertris._base.memory import require_memory
from supertris._board import Board
from supertris._jobs.batch import arrays
from supertris._jobs.batch.slots import board_of, from_bytes, image_of, slots_of, to_bytes
from supertris._values.rules import Rules, as_rules
from supertris._values.symmetry import as_symmetry

if TYPE_CHECKING:
    from typing_extensions import Self

_PICKLE_VERSION = 1
_ACTIONS = 81
_OBSERVATION_SHAPE = (3, 9, 9)
_BYTES = np.dtype(f"V{SLOT.itemsize}")  # NumPy copies these whole, and records field by field.
_OWN_ATTRIBUTES = ("_rules", "_games", "_starts", "_finals", "_lock")


class _SingleIndexError(TypeError, KeyError):
    """As a `KeyError`, it tells NumPy that a batch is one object, and not a sequence."""

    __str__ = TypeError.__str__


class Batch:
    """`size` games that move together, under any rules but `fractal`. An action is a `Move.index`.

    A game that ends goes back to its start: the empty board, or the last one that it was given.
    """

    def __init__(self, size: SupportsIndex, rules: Rules | str = "classic") -> None:
        size, rules = as_integer("size", size), as_rules(rules)
        if size < 1:
            raise ValueError(f"size must be at least 1, not {show_integer(size)}")
        if rules.fractal:
            raise ValueError("a Batch cannot play fractal, whose moves do not fit 81 actions")
        # Three slots a game, and room for one observation, without which a batch is of no use.
        require_memory("a batch of this size", size * (3 * SLOT.itemsize + 3 * _ACTIONS))
        starts = np.repeat(slots_of([Board(rules=rules)], rules), size)
        self._set_up(rules, starts.copy(), starts, np.zeros(size, SLOT))

    def _set_up(self, rules: Rules, games: Slots, starts: Slots, finals: Slots) -> None:
        self._rules = rules
        self._games, self._starts, self._finals = games, starts, finals
        self._lock = allocate_lock()

    @classmethod
    def from_boards(cls, boards: Iterable[Board]) -> Self:
        """A game for each board, starting from its position. They must have the same rules."""
        listed = as_boards("boards", boards)
        if not listed:
            raise ValueError("boards is empty, and a batch needs at least one game")
        batch = cls(len(listed), listed[0].rules)
        batch.reset(boards=listed)
        return batch

    @staticmethod
    def concatenate(batches: Iterable[Batch]) -> Batch:
        """A new batch of their games in order, with their starts and endings.

        They must have the same rules. The result takes its class from the first.
        """
        if isinstance(batches, (Batch, str, bytes)) or not hasattr(batches, "__iter__"):
            raise wrong_type("batches", "a sequence of Batches", batches)
        listed = list(batches)
        if not listed:
            raise ValueError("batches is empty, and a batch needs at least one game")
        parts = []
        for batch in listed:
            if not isinstance(batch, Batch):
                raise wrong_type("each of batches", "a Batch", batch)
            parts.append(batch._copy_for(listed[0].rules))
        kinds = zip(*parts, strict=True)
        return listed[0]._with_slots([np.concatenate(kind).view(SLOT) for kind in kinds])

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    @property
    def size(self) -> int:
        """The number of games."""
        return len(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def legal_mask(self) -> NDArray[np.bool_]:
        """`bool[size, 81]`: which actions each game allows."""
        mask = np.empty((len(self._games), _ACTIONS), np.bool_)
        with self._idle_lock():
            backend.write_legal_masks(self._games, mask)
        return mask

    def observation(self) -> NDArray[np.int8]:
        """`int8[size, 3, 9, 9]`: the mover's marks, the opponent's, and the legal cells."""
        return self._observe(self._games)

    def final_observation(self) -> NDArray[np.int8]:
        """The observation after the last move of each game's latest ending; zeros before one."""
        return self._observe(self._finals)

    def _observe(self, slots: Slots) -> NDArray[np.int8]:
        planes = np.empty((len(slots), *_OBSERVATION_SHAPE), np.int8)
        with self._idle_lock():
            backend.write_observations(slots, planes)
        return planes

    def turns(self) -> NDArray[np.int8]:
        """`int8[size]`: the side to move in each game, 0 for X and 1 for O."""
        with self._idle_lock():
            return self._games["side"].astype("int8")

    def is_over(self) -> NDArray[np.bool_]:
        """`bool[size]`: the games that ended in a step with `restart=False`, until `reset`."""
        with self._idle_lock():
            return np.asarray(self._games["allowed"] == 0)

    def keys(self) -> NDArray[np.uint64]:
        """`uint64[size]`: each game's `Board.key`."""
        keys = np.empty(len(self._games), np.uint64)
        with self._idle_lock():
            backend.write_keys(self._rules, self._games, keys)
        return keys

    def step(
        self, actions: ArrayLike, *, where: ArrayLike | None = None, restart: bool = True
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays an action in every game, and gives the movers' rewards and which games ended.

        Only the games in the mask `where` are stepped, and never one that `is_over`. The others
        ignore their actions. With `restart=False` a game that ends stays finished. One illegal
        action raises `IllegalMoveError`, and changes no game.
        """
        size, restart = len(self._games), as_flag("restart", restart)
        given = arrays.as_integers("actions", actions)
        arrays.require_shape("actions", given, size)
        in_range = given
        if arrays.first_outside(given, 0, _ACTIONS - 1) is not None:
            # The backend refuses these in the games that it steps.
            in_range = np.where((given < 0) | (given >= _ACTIONS), _ACTIONS, given)
        codes = in_range.astype(np.uint8)
        if where is not None:
            codes[~arrays.as_mask("where", where, size)] = PASS
        rewards, done = np.empty(size, np.float32), np.empty(size, np.bool_)
        with self._idle_lock():
            refused = backend.play_step(
                self._rules, *_arrays_of(self), codes, rewards, done, restart
            )
            if refused is not None:
                raise self._refusal(refused, int(given[refused]))
        return rewards, done

    def __getitem__(self, games: ArrayLike | slice) -> Self:
        """A new batch of the games that indices, a mask or a slice choose. Indices may repeat."""
        if isinstance(games, (int, np.integer)):  # This also keeps a loop from giving batches.
            raise _SingleIndexError(
                "one index gives no batch: use batch[[index]] or batch.board(index)"
            )
        chosen = arrays.chosen_games(games, len(self._games))
        with self._idle_lock():
            return self._with_slots([slots.take(chosen, mode="wrap") for slots in _arrays_of(self)])

    def __setitem__(self, games: ArrayLike | slice, other: Batch) -> None:
        """Replaces those games, with their starts and endings, by another batch's."""
        chosen = arrays.chosen_games(games, len(self._games))
        if not isinstance(other, Batch):
            raise wrong_type("what replaces games", "a Batch", other)
        replacements = other._copy_for(self._rules)
        if len(other) not in (1, len(chosen)):
            raise ValueError(f"{len(chosen):,} games cannot be replaced by {len(other):,}")
        with self._idle_lock():
            for slots, replacement in zip(_arrays_of(self), replacements, strict=True):
                slots.view(_BYTES)[chosen] = replacement

    def transformed(self, k: int) -> Self:
        """A new batch of the games' images under symmetry `k`, as in `Board.transformed`."""
        k = as_symmetry(k)
        with self._idle_lock():
            return self._with_slots([image_of(slots, k) for slots in _arrays_of(self)])

    def _copy_for(self, rules: Rules) -> list[NDArray[np.void]]:
        """Its slots as plain bytes, to go into a batch that has `rules`."""
        if self._rules != rules:
            raise ValueError(f"the other batch has the rules {self._rules}, not {rules}")
        with self._idle_lock():
            return [slots.view(_BYTES).copy() for slots in _arrays_of(self)]

    def _with_slots(self, slots: list[Slots]) -> Self:
        batch = object.__new__(type(self))
        batch._set_up(self._rules, *slots)
        if added := _added_to(self):
            vars(batch).update(deepcopy(added))
        return batch

    def _board_reader(self) -> Callable[[int], Board]:
        """Reads the games as they are now, from any thread."""
        with self._idle_lock():
            games = self._games.copy()
        return lambda index: board_of(games[index], self._rules)

    def _refusal(self, game: int, action: int) -> IllegalMoveError:
        """A `Board` knows how to say why."""
        reason = "it is illegal"
        try:
            self._board_of(self._games, game).push(action)
        except IllegalMoveError as error:
            reason = str(error)
        return IllegalMoveError(f"game {game}, action {show_integer(action)}: {reason}")

    def reset(
        self, games: ArrayLike | None = None, *, boards: Board | Iterable[Board] | None = None
    ) -> None:
        """Takes games back to their starts: all, or those chosen by indices or by a mask.

        `boards` gives them new starts first: one board for all, or a board for each.
        """
        chosen = slice(None) if games is None else arrays.chosen_games(games, len(self._games))
        starts = None
        if boards is not None:
            count = len(self._games) if isinstance(chosen, slice) else len(chosen)
            starts = self._as_starts(boards, count)
        with self._idle_lock():
            if starts is not None:
                self._starts[chosen] = starts
            self._games[chosen] = self._starts[chosen]

    def _as_starts(self, boards: Board | Iterable[Board], count: int) -> Slots:
        listed = [boards] if isinstance(boards, Board) else as_boards("boards", boards)
        if not isinstance(boards, Board) and len(listed) != count:
            raise ValueError(f"boards must have a board a game: {count:,}, not {len(listed):,}")
        return slots_of(listed, self._rules)

    def board(self, game: SupportsIndex) -> Board:
        """One game's position, as a new `Board` with no history."""
        with self._idle_lock():
            return self._board_of(self._games, game)

    def final_board(self, game: SupportsIndex) -> Board | None:
        """The position in which that game last ended; `None` if it has not ended yet."""
        with self._idle_lock():
            board = self._board_of(self._finals, game)
        return board if board.is_over() else None

    def _board_of(self, slots: Slots, game: SupportsIndex) -> Board:
        index = as_integer("game", game)
        if not -len(slots) <= index < len(slots):
            raise arrays.no_such_game(index, len(slots))
        return board_of(slots[index], self._rules)

    def _idle_lock(self) -> LockType:
        # The caller's `with` takes the lock, so Ctrl-C can never leave it held. A thread that slips
        # past this check only waits.
        if self._lock.locked():
            raise RuntimeError("this Batch is busy in another thread; give each thread its own")
        return self._lock

    def copy(self) -> Self:
        """A batch that shares nothing with this one."""
        return deepcopy(self)

    def __getstate__(self) -> tuple[Any, ...]:
        with self._idle_lock():
            stored = [to_bytes(slots) for slots in _arrays_of(self)]
        return _PICKLE_VERSION, str(self._rules), len(self._games), stored, _added_to(self)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError(f"this batch was pickled in format {state[0]}; upgrade supertris")
        _, rules, size, stored, added = state
        rules = as_rules(rules)
        self._set_up(rules, *from_bytes(stored, size, rules))
        vars(self).update(added)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self._games)} games, {self._rules}>"


# These two are no methods, because an older subclass may have attributes of any such name.
def _arrays_of(batch: Batch) -> tuple[Slots, Slots, Slots]:
    return batch._games, batch._starts, batch._finals


def _added_to(batch: Batch) -> dict[str, Any]:
    """The attributes that a subclass or a user has added."""
    return {name: value for name, value in vars(batch).items() if name not in _OWN_ATTRIBUTES}


def as_boards(name: str, boards: Iterable[Board]) -> list[Board]:
    if isinstance(boards, (str, bytes)) or not hasattr(boards, "__iter__"):
        raise wrong_type(name, "a sequence of Boards", boards)
    listed = list(boards)
    for board in dict(zip(map(type, listed), listed, strict=True)).values():  # One of each type.
        if not isinstance(board, Board):
            raise wrong_type(f"each of {name}", "a Board", board)
    return listed
