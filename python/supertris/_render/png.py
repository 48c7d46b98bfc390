"""An SVG picture as PNG."""

from supertris._base.extras import needs_extra

with needs_extra("png", "a PNG picture"):
    import resvg_py
    from ttf_opensans import OPENSANS_BOLD, OPENSANS_REGULAR


def from_svg(svg: str) -> bytes:
    # resvg leaves out, in silence, any text for which it finds no font, and many containers have
    # none. So the extra brings its own, which also makes the picture the same on every machine.
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        skip_system_fonts=True,
        font_files=[str(font.path) for font in (OPENSANS_REGULAR, OPENSANS_BOLD)],
        sans_serif_family="Open Sans",
    )
