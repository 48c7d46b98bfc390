"""The parts of `supertris.records`."""
