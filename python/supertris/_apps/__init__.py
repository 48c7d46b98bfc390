"""The programs for people: the command, the terminal game and the page with its server."""
