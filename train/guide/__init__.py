"""Makes the guide: the small network that tells the solver where to look."""
