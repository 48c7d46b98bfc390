"""The terminal front end, `supertris play`. It uses only the public API."""
