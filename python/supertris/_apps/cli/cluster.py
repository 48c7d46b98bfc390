"""Connecting to a Dask cluster."""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from threading import Event, Thread

from supertris._base.checks import integer_between, quote
from supertris._base.extras import needs_extra

with needs_extra("dask", "--scheduler"):
    from distributed import Client, KilledWorker
    from distributed.comm.addressing import get_address_host_port

_CONNECT_SECONDS = 4
_WATCH_SECONDS = 2
_LAST_PORT = 65_535


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    """An executor on the cluster. The cluster's failures become one-line errors."""
    # Dask logs each failure, though it also either recovers or raises.
    logging.disable(logging.ERROR)
    with _connect(address) as client:
        ended = Event()
        Thread(target=_watch_workers, args=(client.nthreads, ended), daemon=True).start()
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise ConnectionError(
                "several workers died on the same part; see their logs, and try a smaller --hash"
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError) or client.status != "running":
                raise ConnectionError(f"lost the Dask scheduler at {quote(address)}") from None
            if isinstance(error, ImportError | RuntimeError):  # As Dask fails to unpickle a task.
                raise ConnectionError(
                    "the cluster cannot run the job; the scheduler and every worker need this "
                    f"version of supertris ({str(error).strip().splitlines()[0]})"
                ) from None
            raise
        finally:
            ended.set()


def _connect(address: str) -> Client:
    if not address.strip():  # Dask would start a cluster of its own.
        raise ValueError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        # A client that fails on a malformed address cannot be closed, and hangs as Python exits.
        _, port = get_address_host_port(address.strip())
        integer_between("its port", port, 1, _LAST_PORT)
        return Client(  # type: ignore[no-untyped-call]
            address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except ValueError as error:
        raise ValueError(f"{quote(address)} is not a scheduler's address: {error}") from None
    except (OSError, TimeoutError, RuntimeError, TypeError):
        raise ConnectionError(
            f"cannot reach a Dask scheduler at {quote(address)}; is `dask scheduler` running there?"
        ) from None


def _watch_workers(workers: Callable[[], object], ended: Event) -> None:
    """Prints a notice whenever the cluster is left with no workers."""
    had_workers = True
    with suppress(Exception):  # The job itself reports a lost scheduler.
        while not ended.is_set():
            has_workers = bool(workers())
            if had_workers and not has_workers:
                # Through `sys.stderr`, which a progress bar redirects.
                print("The cluster has no workers; waiting for one to join.", file=sys.stderr)
            had_workers = has_workers
            ended.wait(_WATCH_SECONDS)
