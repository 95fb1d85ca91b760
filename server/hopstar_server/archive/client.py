"""The node's end of the archive's process."""

import asyncio
import itertools
import math
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from hopstar_server import pipes
from hopstar_server.archive.rows import ArchiveDown

if TYPE_CHECKING:
    from hopstar_server.archive.index import Queries
else:

    class Queries:
        def __getattr__(self, module):
            return _Module(self._call, module)


Result = TypeVar("Result")

SCRUB = "scrub"
_PROCESS = "hopstar_server.archive.process"
_START_SECONDS = 30.0
_QUERY_SECONDS = 5.0
_COMPUTE_SECONDS = 30.0
_CALLS_AT_ONCE = 512


class QueryCall(NamedTuple):
    module: str
    name: str
    args: tuple[object, ...]
    kwargs: dict[str, object]


class Archive(Queries):
    """`await archive.games.save(...)` runs the query `save` of the module `games`.

    A node thus never imports SQLAlchemy. Each call answers or raises `ArchiveDown` in a few
    seconds. The process starts at the first call, and again at the first after it has died.
    """

    def __init__(self, location: Path | str) -> None:
        self.location = location
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._process: asyncio.Task[None] | None = None
        self._calls: asyncio.StreamWriter | None = None
        self._settled = asyncio.Event()
        """Set once the process has started, or has failed to."""

    async def compute(self, call: Callable[[], Result]) -> Result:
        """Make a call that needs no database in the process. Pass a `partial` of a function."""
        return cast(Result, await self._call(call, _COMPUTE_SECONDS))

    async def scrub(self) -> None:
        """As `Database.scrub`, however long it takes."""
        await self._call(SCRUB, math.inf)

    async def prepare(self) -> str:
        """Run any migrations, however long they take, and give the archive's id."""
        return cast(str, await self._call(QueryCall("upkeep", "archive_id", (), {}), math.inf))

    async def close(self) -> None:
        if self._process:
            self._process.cancel()
            await asyncio.wait([self._process])

    async def _call(self, call: object, seconds: float = _QUERY_SECONDS) -> Any:
        if self._process is None or self._process.done():
            self._settled.clear()
            self._process = asyncio.create_task(self._run_process())
        await self._settled.wait()
        if self._calls is None or self._calls.is_closing():
            raise ArchiveDown("its process has stopped")
        if len(self._waiting) >= _CALLS_AT_ONCE:
            raise ArchiveDown("it is too busy")
        number = next(self._numbers)
        self._calls.write(pipes.pack((number, time.monotonic() + seconds, call)))
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        # Unlike `wait_for`, this leaves the call counted for as long as the process is at it.
        await asyncio.wait([answer], timeout=None if seconds == math.inf else seconds)
        if not answer.done():
            raise ArchiveDown(f"it gave no answer in {seconds:.0f} s")
        result, error = answer.result()
        if error:
            raise error
        return result

    async def _run_process(self) -> None:
        try:
            async with pipes.child(_PROCESS) as (calls, results):
                calls.write(pipes.pack(self.location))
                await asyncio.wait_for(pipes.receive(results), _START_SECONDS)
                self._calls = calls
                self._settled.set()
                while True:
                    number, *outcome = await pipes.receive(results)
                    self._waiting.pop(number).set_result(outcome)
        except (OSError, EOFError):
            pass
        finally:
            self._calls = None
            self._settled.set()
            while self._waiting:
                _, answer = self._waiting.popitem()
                answer.set_result((None, ArchiveDown("its process has stopped")))


class _Module(NamedTuple):
    send: Callable[[QueryCall], Awaitable[object]]
    module: str

    def __getattr__(self, name: str) -> Callable[..., Awaitable[object]]:
        return lambda *args, **kwargs: self.send(QueryCall(self.module, name, args, kwargs))
