"""One module an area. Each lists its `ROWS`."""

from bench.areas import footprint, perft, scripting

ROWS = {row.name: row for area in (perft, scripting, footprint) for row in area.ROWS}
