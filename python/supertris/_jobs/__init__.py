"""The work that is done on a board: counts, random games, batches, searches and proofs."""
