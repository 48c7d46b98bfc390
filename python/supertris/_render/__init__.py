"""Diagrams. `scene` decides what is shown, and `text` and `svg` each draw it."""
