"""The `supertris` command. `app` lists the commands; each is a module of `commands`."""

import sys

_INTERRUPTED = 130  # As shells report SIGINT.


def main() -> None:
    try:
        # Imported here, so that Ctrl-C is quiet while Typer loads too.
        from supertris._apps.cli.quick_start import serve_protocol
        from supertris._apps.cli.standard_input import make_stdin_interruptible

        make_stdin_interruptible()
        if serve_protocol(sys.argv[1:]):
            return

        from supertris._apps.cli.app import app
        from supertris._apps.cli.output import prepare_streams

        prepare_streams()
        # On Windows, Typer would replace `*`, `~` and `$name` in any argument, even a quoted one.
        app(prog_name="supertris", windows_expand_args=False)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
