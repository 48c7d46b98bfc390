"""The options of the commands whose work is cut into parts."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from concurrent.futures import Executor

CheckpointOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Save progress here, and resume from it.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")
]


def executor_at(scheduler: str | None) -> "AbstractContextManager[Executor | None]":
    if scheduler is None:
        return nullcontext()
    from supertris._apps.cli.cluster import cluster_executor

    return cluster_executor(scheduler)
