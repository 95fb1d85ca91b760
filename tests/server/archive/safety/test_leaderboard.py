"""Who is on the public leaderboards."""

from tests.server.archive.playing import refusal
from tests.server.archive.rated_play import leaders, rated_win
from tests.support.waiting import eventually


async def test_only_those_who_opt_in_are_listed_and_only_while_they_may_be(
    nodes, open_wire, desk, ann, ben
):
    cho = await open_wire(nodes[0], name="Quokka")
    await rated_win(ann, ben)
    await rated_win(cho, ben)
    viewer, ours = await open_wire(nodes[0]), (ann.player, ben.player, cho.player)

    async def shows(*names):
        async def agrees():
            board = await leaders(viewer)
            return names == tuple(board[one] for one in board if one in ours)

        await eventually(agrees)

    await shows()
    for wire in ann, ben, cho:
        await wire.ok("list_me", listed=True)
    await shows("Ann", "Quokka", "ベン")
    await desk.ok("words", shown=[], text="quokka")
    await shows("Ann", "ベン")
    await desk.ok("words", shown=["quokka"], text="")
    await desk.ok("ban", player=ben.player, days=1, reason="Rude")
    await viewer.ok("block", player=cho.player)
    await shows("Ann")
    await ann.ok("list_me", listed=False)
    await shows()


async def test_a_listing_needs_a_name_that_strangers_may_see(nodes, open_wire):
    for name, reason in (None, "no_name"), ("090-1234-5678", "screened_name"):
        wire = await open_wire(nodes[0], name=name)
        assert refusal(await wire.ask("list_me", listed=True)) == ("not_allowed", reason)
        assert (await wire.ok("ratings"))["listed_as"] is None
