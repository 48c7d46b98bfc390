"""Diagrams. `scene` decides what is shown, `text` and `svg` draw it, and `png` converts SVG."""
