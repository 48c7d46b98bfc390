"""Sphinx's settings for the manual. `scripts/docs` builds it, and needs no network to do so."""

import sys
from pathlib import Path

import supertris

sys.path.insert(0, str(Path(__file__).parent / "_sphinx"))

project = "supertris"
release = supertris.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "generated_pages"]
myst_heading_anchors = 4  # The same anchors as on GitHub, so that one link serves both.
smartquotes = False  # It would turn the dashes of a flag into an en dash.

default_role = "code"  # Docstrings put code between single backticks.
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"supertris {release}"
html_favicon = "../python/supertris/_apps/web/page/icon.svg"
html_show_copyright = False
html_copy_source = False
