"""The way in for `web/local/worker.js`. Only Pyodide imports this module."""

import sys
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from hopstar_server.local.store import LocalStore, NotSaved


class _Unmeasured:
    """Any metric, and any call on it."""

    def __call__(self, *args: object, **kwargs: object) -> "_Unmeasured":
        return self

    def __getattr__(self, name: str) -> "_Unmeasured":
        return self


def _print(event: str, **details: object) -> None:
    print(event, details, file=sys.stderr)


class _BrowserLogs:
    """`logs` is the worker's. Where one of its functions fails, it gives the reason as text."""

    def __init__(self, logs: Any) -> None:
        self._logs = logs

    async def read(self, room: str, first: int) -> list[bytes]:
        return [entry.to_bytes() for entry in _checked(await self._logs.read(room, first))]

    async def add(self, room: str, first: int, entries: Sequence[bytes]) -> bool:
        return bool(_checked(await self._logs.add(room, first, to_js(entries))))


def _checked(outcome: Any) -> Any:
    if isinstance(outcome, str):
        raise NotSaved(outcome)
    return outcome


def start(logs: Any, send: Callable[[str], None]) -> SimpleNamespace:
    # Nobody collects a browser's logs or metrics, and those libraries would only slow its start.
    logger = SimpleNamespace(error=_print, warning=_print)
    stand_ins: dict[str, Any] = {
        # A zip has no distribution whose version could be looked up.
        "hopstar_server.version": SimpleNamespace(VERSION="local"),
        "structlog": SimpleNamespace(get_logger=lambda: logger),
        "hopstar_server.metrics": _Unmeasured(),
    }
    sys.modules.update(stand_ins)
    from hopstar_server.local.session import LocalSession

    store = LocalStore(_BrowserLogs(logs))
    session = LocalSession(store, send)
    return SimpleNamespace(
        receive=session.receive, describe=session.describe, changed=store.note_change
    )
