"""Players, their games and profiles, and a server that answers some requests differently."""

import json

from playwright.async_api import expect

from tests.support.waiting import eventually

PLAYER = "import('/net/session.js').then(({connection}) => connection.greeting?.player)"
COOKIE = "fetch('/session').then((response) => response.json()).then((all) => all.profiles)"
UNREACHABLE_ARCHIVE = "postgresql://hopstar@127.0.0.1:{port}/hopstar"
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


async def player_of(person) -> str:
    return await eventually(lambda: person.page.evaluate(PLAYER))


async def names_in_cookie(person, *names):
    async def are_there():
        return [copy["name"] or "" for copy in await person.page.evaluate(COOKIE)] == list(names)

    await eventually(are_there)


async def add_person(person, name):
    await person.button("Settings").click()
    await person.button("Who is playing?").click()
    await person.page.get_by_label("Add a person").fill(name)
    await person.button("Add").click()
    await expect(person.page.locator(".person")).to_have_text(name)


async def begin(first, second, game="diamond", **fields):
    """Each client's view of a new game, in which the first is to move."""
    theirs = await first.create(game, ["me", "open"], **fields)
    joined = await second.join(theirs.code)
    await theirs.wait_for(lambda: theirs.my_turn)
    return theirs, joined


async def beat(winner, loser, game="diamond") -> str:
    """A game of one move, which both see end."""
    won, lost = await begin(winner, loser, game)
    await won.move((await won.legal()).moves[0])
    await lost.resign()
    return won.code


async def archived(client, ended: int) -> None:
    """Wait until the archive has this many of the player's games as ended."""

    async def has_them():
        return (await client.account.read()).games >= ended

    await eventually(has_them)


def answering(answer):
    """For `visit(before=)`: `answer(request)` gives a reply, or None to leave it to the server."""

    def between(page_side):
        server_side = page_side.connect_to_server()

        def from_page(text):
            request = json.loads(text)
            if reply := answer(request):
                page_side.send(json.dumps(reply | {"id": request["id"]}))
            else:
                server_side.send(text)

        page_side.on_message(from_page)

    return lambda context: context.route_web_socket("**/ws?*", between)


async def come_back(person) -> None:
    """As when the page is brought to the front."""
    await person.page.evaluate(SET_HIDDEN, False)


async def look_away(person) -> None:
    """As when the phone is locked, or another tab is chosen."""
    await person.page.evaluate(SET_HIDDEN, True)
