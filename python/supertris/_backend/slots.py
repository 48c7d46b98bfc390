"""A batch's game as a NumPy record, which is how the backends and pickles hold it."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Slots: TypeAlias = NDArray[np.void]

PASS = 255  # The action that leaves a game alone.

# `Slot` in cpp/src/batch/batch.hpp has the same layout.
SLOT = np.dtype(
    [
        ("marks", np.uint16, (2, 9)),
        ("won", np.uint16, (2,)),
        ("open", np.uint16),
        ("nested", np.uint16),
        ("allowed", np.uint16),
        ("side", np.uint8),
        ("is_free", np.uint8),
    ]
)
