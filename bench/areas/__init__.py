"""One module an area. Each lists its `ROWS`."""
