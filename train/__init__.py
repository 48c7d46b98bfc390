"""Makes the engine's network from its own games; `train.guide` makes the solver's."""
