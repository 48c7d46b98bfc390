"""Builds dist/site from the page, js/site and the built npm package. scripts/wasm runs this."""

from __future__ import annotations

import base64
import hashlib
import json
import shutil
from pathlib import Path

import resvg_py

from shell import ROOT, remove, run, say
from supertris._apps.web import limits as server_limits
from supertris._base import limits as library_limits
from supertris._jobs.review import _LEAST_LOSSES, MARK_NAMES
from supertris._values.rules import OPTIONS
from supertris.records._tags import KNOWN_NAMES

PAGE = ROOT / "python/supertris/_apps/web/page"
BUILD = ROOT / "build" / "wasm"
SITE = ROOT / "dist" / "site"

ICON_COLOUR = "#23272f"  # That of the icon's own background.
# A phone crops a maskable icon to as little as a circle of 80% of its width.
MASKABLE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 42 42">
<svg width="32" height="32">{icon}</svg></svg>"""
# A static host sends no such header as the server's.
HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icons/maskable-512.png">
  </head>"""


def write_facts() -> None:
    """js/site/facts.d.ts describes them."""
    limits = vars(library_limits) | vars(server_limits)
    facts = {
        "OPTIONS": [
            {
                "word": option.word,
                "summary": option.summary,
                "usual": option.usual or None,
                "highest": option.highest or None,
            }
            for option in OPTIONS
        ],
        "KNOWN_NAMES": list(KNOWN_NAMES.values()),
        "LEAST_LOSSES": _LEAST_LOSSES,
        "MARK_NAMES": MARK_NAMES,
        **{name: value for name, value in limits.items() if name.isupper()},
    }
    (BUILD / "facts.json").write_text(json.dumps(facts), encoding="utf-8")


def bundle(script: str, folder: Path, *options: str) -> None:
    run(
        *("npx", "esbuild", "--bundle", "--minify", "--target=es2022", "--log-level=warning"),
        f"js/site/{script}",
        f"--alias:built={BUILD}",
        f"--alias:supertris={BUILD / 'package' / 'play.js'}",
        f"--outdir={folder}",
        *options,
        cwd=ROOT,
    )


def hashes_in(folder: Path) -> dict[str, str]:
    """Of each file by its relative address, in the form of a request's `integrity`."""
    hashes = {}
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest = base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
        hashes[file.relative_to(folder).as_posix().removesuffix("index.html")] = f"sha256-{digest}"
    return hashes


def write_page() -> str:
    """The server's page, with the other back end. Gives its version, which names its folder."""
    folder = SITE / "page"
    shutil.copytree(PAGE, folder, ignore=shutil.ignore_patterns("*.d.ts"))
    bundle("backend.ts", folder / "scripts", "--format=esm")
    bundle("worker.ts", folder / "worker", "--format=esm", "--splitting")
    version = hashlib.sha256(json.dumps(hashes_in(folder)).encode()).hexdigest()[:12]
    index = (folder / "index.html").rename(SITE / "index.html")
    text = index.read_text(encoding="utf-8").replace('="page/', f'="page-{version}/')
    index.write_text(text.replace("</head>", HEAD), encoding="utf-8")
    folder.rename(SITE / f"page-{version}")
    return version


def write_manifest() -> None:
    """With its icons. Every address in it is relative, so the site installs from any path."""
    icon = (PAGE / "icon.svg").read_text(encoding="utf-8")
    (SITE / "icons").mkdir()
    icons = []
    for purpose, size in (("any", 192), ("any", 512), ("maskable", 512)):
        name, fills = f"icons/{purpose}-{size}.png", purpose == "maskable"
        picture = resvg_py.svg_to_bytes(
            svg_string=MASKABLE.format(icon=icon) if fills else icon,
            background=ICON_COLOUR if fills else None,
            width=size,
            skip_system_fonts=True,
        )
        (SITE / name).write_bytes(picture)
        icons.append(
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        )
    manifest = {
        "name": "supertris",
        "description": "Play and study Super (Ultimate) Tic-Tac-Toe.",
        "start_url": ".",
        "display": "standalone",
        "background_color": ICON_COLOUR,
        "theme_color": ICON_COLOUR,
        "icons": icons,
    }
    (SITE / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def write_service_worker(version: str) -> None:
    """Last, since it lists all the other files. It differs whenever one of them does."""
    files = {"HASHES": hashes_in(SITE), "VERSION": version}
    (BUILD / "files.json").write_text(json.dumps(files), encoding="utf-8")
    bundle("offline/service-worker.ts", SITE)


remove(SITE)
write_facts()
page_version = write_page()
write_manifest()
write_service_worker(page_version)
say(f"The site is at {SITE}")
