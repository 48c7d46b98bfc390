"""Makes the engine's network from its own games."""
