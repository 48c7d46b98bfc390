"""The browser front end: a server with no state, and its page. It uses only the public API."""
