"""One module an area. Each lists its `ROWS`."""

from bench.areas import batch, footprint, perft, perft_options, playouts, scripting

ROWS = {
    row.name: row
    for area in (perft, perft_options, playouts, batch, scripting, footprint)
    for row in area.ROWS
}
