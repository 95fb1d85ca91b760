"""Doing whatever a tournament has due."""

import asyncio
from collections.abc import Callable

from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.attendance import Attendance
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.live_room import Hold


class Director:
    def __init__(
        self,
        context: Context,
        hold: Callable[[str], Hold],
        attendance: Attendance,
        follower: Follower,
    ) -> None:
        self._context = context

    def wake(self) -> None:
        pass

    async def wait(self) -> None:
        await asyncio.sleep(5)

    async def work_off(self) -> None:
        pass
