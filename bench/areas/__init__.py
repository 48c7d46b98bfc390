"""One module an area. Each lists its `ROWS`."""

from bench.areas import (
    batch,
    engine,
    envs,
    footprint,
    perft,
    perft_options,
    playouts,
    records,
    scripting,
)

ROWS = {
    row.name: row
    for area in (perft, perft_options, playouts, engine, batch, envs, scripting, records, footprint)
    for row in area.ROWS
}
