import asyncio

import pytest

from hopstar_protocol.errors import Refusal
from hopstar_server.node.sharing import SharedRuns


async def test_those_who_ask_during_a_run_share_the_next_one():
    shared, begun, may_end, runs = (
        SharedRuns(asyncio.create_task),
        asyncio.Event(),
        asyncio.Event(),
        [],
    )

    async def work():
        runs.append(number := len(runs) + 1)
        begun.set()
        await may_end.wait()
        return number

    first = asyncio.create_task(shared.run("key", work))
    await begun.wait()
    later = asyncio.gather(*(shared.run("key", work) for _ in range(50)))
    await asyncio.sleep(0)
    may_end.set()
    assert (await first, set(await later), runs) == (1, {2}, [1, 2])


async def test_a_refusal_reaches_the_asker_and_holds_up_no_later_run():
    async def refuse():
        raise Refusal("unavailable", "Down.")

    shared = SharedRuns(asyncio.create_task)
    for _ in range(2):
        with pytest.raises(Refusal, match="Down"):
            await shared.run("key", refuse)
