"""What any part may need, and that knows nothing of the game: errors, limits, checks and files."""
