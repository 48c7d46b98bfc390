"""All the rows. A measuring process imports only its own area, so an older build can run it."""

from bench.areas import (
    batch,
    engine,
    envs,
    footprint,
    friends,
    interrupts,
    perft,
    perft_options,
    playouts,
    proofs,
    reading,
    records,
    scripting,
    solving,
    wasm,
    web,
)

_AREAS = (
    perft,
    perft_options,
    playouts,
    solving,
    proofs,
    engine,
    batch,
    envs,
    scripting,
    reading,
    records,
    interrupts,
    footprint,
    web,
    friends,
    wasm,
)

ROWS = {row.name: row for area in _AREAS for row in area.ROWS}
