"""Starting `ugi` and `codingame` without Typer: a referee's clock runs while Python imports."""

from __future__ import annotations

from collections.abc import Callable

_OPTIONS: dict[str, dict[str, Callable[[str], object]]] = {
    "ugi": {"--rules": str, "--level": int, "--notation": str},
    "codingame": {"--level": int, "--time": float, "--seed": int},
}


def serve_protocol(arguments: list[str]) -> bool:
    """Returns whether it ran the command. Help and bad arguments are left to Typer."""
    if not arguments or arguments[0] not in _OPTIONS:
        return False
    from supertris._protocols.streams import input_lines

    command = arguments[0]
    if command == "ugi":
        from supertris._protocols.ugi import UgiServer as Server
    else:
        from supertris._protocols.codingame import CodinGameBot as Server  # type: ignore[assignment]
    words = [
        word
        for argument in arguments[1:]
        for word in (argument.split("=", 1) if argument.startswith("--") else [argument])
    ]
    try:
        pairs = zip(words[::2], words[1::2], strict=True)
        settings = {name[2:]: _OPTIONS[command][name](value) for name, value in pairs}
        server = Server(**settings)  # type: ignore[arg-type]
    except (KeyError, ValueError):
        return False
    server.serve(input_lines())
    return True
