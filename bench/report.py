"""The results, as JSON or a table."""

import platform
import sys
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.table import Table

import supertris
from bench.processes import output_of
from bench.rows import Figures, Row, Settings


@dataclass(frozen=True)
class Result:
    row: Row
    figures: Figures | None = None
    error: str | None = None


def as_json(results: list[Result], settings: Settings) -> dict[str, object]:
    return {**_conditions(settings), "rows": [_row_as_json(result) for result in results]}


def _row_as_json(result: Result) -> dict[str, object]:
    row, figures = result.row, result.figures
    fields: dict[str, object] = {"name": row.name, "what": row.what}
    if figures is None:
        return fields | {"error": result.error}
    return fields | {
        "unit": row.unit,
        "ours": figures.ours,
        "baseline": figures.baseline,
        "beside": figures.beside,
        "baseline_name": row.baseline,
        "excess" if row.target.excess else "ratio": row.target.score(figures),
        "at_most" if row.target.at_most else "at_least": row.target.bound,
        "met": row.target.is_met(figures),
    }


def print_table(results: list[Result], settings: Settings) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in ("row", "unit", "ours", "baseline", "which is", "result", "target", "met"):
        is_number = heading in ("ours", "baseline", "result", "target")
        table.add_column(heading, justify="right" if is_number else "left")
    if settings.beside:
        table.add_column("over the other build", justify="right")
    for result in results:
        table.add_row(result.row.name, result.row.unit, *_cells(result))
    # A narrow terminal may wrap the lines, but no figure is cut short.
    console = Console(width=200, markup=False, highlight=False)
    console.print(", ".join(f"{name}: {value}" for name, value in _conditions(settings).items()))
    console.print(table)


def _cells(result: Result) -> list[str]:
    row, figures = result.row, result.figures
    if figures is None:
        return ["-", "-", row.baseline, "-", "-", "not measured"]
    target = row.target
    form = f"{{:+.1f}} {row.unit}" if target.excess else "{:.2f}x"
    return [
        f"{figures.ours:,.1f}",
        f"{figures.baseline:,.1f}",
        row.baseline,
        form.format(target.score(figures)),
        ("<= " if target.at_most else ">= ") + form.format(target.bound),
        "yes" if target.is_met(figures) else "NO",
        *([f"{figures.ours / figures.beside:.2f}x"] if figures.beside else []),
    ]


def _conditions(settings: Settings) -> dict[str, object]:
    return {
        "cpu": _cpu_name(),
        "isa": "avx2" if supertris.ISA == "avx512" else supertris.ISA,  # As `NATIVE` caps it.
        "supertris": supertris.__version__,
        "python": platform.python_version(),
        "seed": settings.seed,
        "rounds": settings.rounds,
    }


def _cpu_name() -> str:
    if sys.platform == "darwin":
        return output_of(["sysctl", "-n", "machdep.cpu.brand_string"]).strip()
    if sys.platform == "linux":
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
