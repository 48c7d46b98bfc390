"""The terminal front end, `supertris play`."""
