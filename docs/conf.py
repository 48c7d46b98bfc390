"""Sphinx's settings for the manual. `scripts/docs` builds it, and needs no network to do so."""

import inspect
import os
import sys
from functools import partial
from pathlib import Path

from sphinx.util.inspect import stringify_signature

# The backends have one API, but only the pure-Python one carries its type annotations at run time.
os.environ["SUPERTRIS_BACKEND"] = "python"
sys.path.insert(0, str(Path(__file__).parent / "_sphinx"))

import supertris

project = "supertris"
release = supertris.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "generated_pages"]
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 4  # The same anchors as on GitHub, so that one link serves both.
smartquotes = False  # It would turn the dashes of a flag into an en dash.

default_role = "py:obj"  # In a docstring, `Board` is set as code and links to its entry.
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"supertris {release}"
html_favicon = "../python/supertris/_apps/web/page/icon.svg"
html_static_path = ["_sphinx/manual.css"]
html_css_files = ["manual.css"]
html_show_copyright = False
html_copy_source = False


def constructor_signature(_app, _kind, _name, documented, *_):
    """Autodoc would show the backend's `__new__` for Board, and Grid's private constructor."""
    if documented is supertris.Board:
        signature = inspect.signature(partial(supertris.Board.__init__, None))
        return stringify_signature(signature, show_return_annotation=False), None
    return ("", None) if documented is supertris.Grid else None


def setup(app):
    app.connect("autodoc-process-signature", constructor_signature)
