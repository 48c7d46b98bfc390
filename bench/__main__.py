"""`python -m bench`."""

import json
from typing import Annotated

import typer

from bench import report
from bench.catalogue import ROWS
from bench.rows import BenchError, Row, Settings

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command(epilog="\b\n" + "\n".join(f"{row.name:20}{row.what}" for row in ROWS.values()))
def main(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="ROW", help="Rows, or the starts of their names. Default: all."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Chooses the random positions and games.")] = 1,
    rounds: Annotated[int, typer.Option(min=1, help="Take the best of this many.")] = 3,
    beside: Annotated[
        str | None,
        typer.Option(metavar="PYTHON", help="Also time the build that this Python has installed."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Measure each row beside its baseline.

    Exits 1 if a row could not be measured or a count is wrong; a missed target is only shown.
    """
    settings = Settings(seed, rounds, beside)
    results = [_measure(row, settings) for row in _chosen(names or [""])]
    if as_json:
        typer.echo(json.dumps(report.as_json(results, settings), indent=2))
    else:
        report.print_table(results, settings)
    if any(result.figures is None for result in results):
        raise typer.Exit(1)


def _chosen(starts: list[str]) -> list[Row]:
    for start in starts:
        if not any(name.startswith(start) for name in ROWS):
            raise typer.BadParameter(f"no row starts with {start!r}; there are {', '.join(ROWS)}")
    return [row for name, row in ROWS.items() if name.startswith(tuple(starts))]


def _measure(row: Row, settings: Settings) -> report.Result:
    typer.echo(f"{row.name}: {row.what}", err=True)
    try:
        return report.Result(row, figures=row.measure(settings))
    except BenchError as error:
        typer.echo(f"  Error: {error}", err=True)
        return report.Result(row, error=str(error))


if __name__ == "__main__":
    app(prog_name="python -m bench")
