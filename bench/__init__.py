"""The benchmarks: `python -m bench` in a clone, with supertris and its extra `bench` installed."""
