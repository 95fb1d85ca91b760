"""What is played to make a sample. Between them the rooms hold every stored event and field."""

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from tests.compatibility import organised_scenes
from tests.compatibility.stage import Scene, token_of
from tests.support.uploads import RESIGNED, played


async def friends(scene):
    """The server stops with these two connected, which pauses the clock."""
    clock = {"total_ms": 600_000, "increment_ms": 5000}
    await scene.begin("diamond", clock=clock, colors=["purple", "orange"], cover_after_ms=None)
    await scene.do("ann", "configure", hints=True)
    await (await scene.wire("ann")).ok("hint", room=scene.code)
    await scene.do("ann", "say", text="よろしく 🙂")
    await scene.do("ben", "say", phrase="good_luck")
    await (await scene.wire("dai")).ok("watch", room=scene.code)
    await scene.do("dai", "say", text="Just watching")
    await scene.move("ann", "ben")
    await scene.do("ben", "propose", kind="takeback")
    await scene.answer("ann", accept=True)
    await scene.do("ann", "propose", kind="draw")
    await scene.answer("ben", accept=False)
    await scene.do("ben", "propose", kind="draw")
    scene.notes["handover"] = {"key": (await scene.do("ben", "handover"))["key"], "seat": 1}


async def crowd(scene):
    options = {"preset": "standard", "board": "small", "camp": "tip"}
    seats = ["me", "open", "open", "cpu:easy"]
    await scene.do("ann", "create", game="diamond", seats=seats, options=options, cpu_pace_ms=0)
    await scene.do("ben", "join")
    await scene.do("cho", "join")
    await scene.do("dai", "join", key=(await scene.do("ben", "handover"))["key"])
    await scene.do("ann", "assign", seat=3, to="open")
    await scene.move("ann", "dai")
    await scene.do("cho", "resign")
    await scene.wires["ann"].until("moved", ply=3)


async def waiting(scene):
    options = {"preset": "ten", "players": 3}
    position = new_game("diamond", options).play("k1-i5").position
    fields = {"options": options, "position": position, "public": True}
    await scene.do("ann", "create", game="diamond", seats=["open", "me", "open"], **fields)
    await scene.do("ben", "join")
    await scene.do("ben", "leave")
    await scene.wires["ann"].hello(token=token_of("ann"), name="Annie")
    await scene.do("ann", "configure", chat="text")
    await scene.do("ann", "join")


async def sequel(scene):
    """Its log has moves before the start."""
    await scene.do("ann", "create", game="diamond", seats=["me", "open"], moves=["n1-l6", "e4-e6"])


async def finished(scene):
    await scene.do("ann", "create", game="nim357", seats=["me", "open"])
    await scene.do("ann", "say", phrase="hello")
    await scene.do("ben", "join")
    while not scene.wires["ann"].all("ended"):
        await scene.move(("ann", "ben")[len(scene.wires["ann"].all("moved")) % 2])
        await scene.wires["ann"].ok("ping")


async def rematched(scene):
    await scene.do("ann", "create", game="nim357", seats=["open", "open"])
    await scene.do("cho", "join")
    await scene.do("ann", "assign", seat=0, to="open")
    await scene.do("ann", "join")
    await scene.do("ben", "join")
    await scene.do("ben", "resign")
    rematch = Scene(scene.server, "rematch")
    rematch.code = (await scene.do("ann", "rematch"))["room"]
    scene.notes["removed"] = rematch.notes["removed"] = token_of("cho")
    return rematch


async def strangers(scene):
    await scene.do("ann", "match", game="nim357")
    await scene.do("ben", "match", game="nim357")
    await scene.do("ann", "propose", kind="draw")
    await scene.answer("ben", accept=True)


async def covered(scene):
    await scene.begin("nim357", clock={"per_move_ms": 1000}, cpu_pace_ms=0)
    await scene.wires["ann"].until("moved", covered=True)
    await scene.move("ben")
    await scene.do("ben", "propose", kind="takeback")
    await scene.answer("ann", accept=True)
    await scene.do("ben", "resign")


async def ticking(scene):
    """The clock still runs when the server stops, so it has run out by any later reading."""
    await scene.begin("nim357", clock={"total_ms": 1000})
    await scene.close()
    scene.notes["runs_out"] = True


async def hurried(scene):
    """Ben cannot spare the increment of the move that he takes back."""
    await scene.begin("nim357", clock={"total_ms": 9000, "increment_ms": 600_000})
    await scene.move("ann", "ben")
    await scene.do("ben", "propose", kind="takeback")
    await scene.answer("ann", accept=True)
    await scene.do("ben", "resign")


async def awaited(scene):
    """The game starts while Ann is away, and goes on when she is back."""
    await scene.do("ann", "create", game="nim357", seats=["me", "open"])
    await scene.wires["ann"].ok("unwatch", room=scene.code)
    await scene.do("ben", "join")
    await scene.wires["ann"].ok("watch", room=scene.code)
    await scene.wires["ben"].until("seated", change="gathered")


async def slow(scene):
    """It ends while Ann is away."""
    await scene.begin("nim357", pace="slow", clock={"per_move_ms": 86_400_000})
    await scene.move("ann")
    await scene.wires["ann"].ok("unwatch", room=scene.code)
    await scene.wires["ben"].until("presence", connected=[1])
    await scene.do("ben", "resign")


async def patient(scene):
    await scene.begin("nim357", cover_turns=3)


async def rated(scene):
    for who in "ann", "ben":
        await scene.do(who, "match", game="nim357", rated=True)
    await scene.move("ann", "ben")
    await scene.do("ben", "resign")


async def uploaded(scene):
    ann, steps = await scene.wire("ann"), ["start", "hint n1-l6", *RESIGNED[1:]]
    scene.code = (await ann.ok("upload", **played(ann.player, steps)))["room"]


async def play_all(server):
    scenes = []
    for game in GAMES.keys() - {"diamond"}:
        scenes.append(scene := Scene(server, game))
        await scene.begin(game)
        await scene.move("ann", "ben")
    plays = friends, crowd, waiting, finished, rematched, strangers, covered, hurried, awaited
    for play in (*plays, *organised_scenes.SCENES, sequel, slow, patient, rated, uploaded, ticking):
        scenes.append(scene := Scene(server, play.__name__))
        if another := await play(scene):
            scenes.append(another)
    return sorted(scenes, key=lambda scene: scene.name)


async def use_the_browser(page, server):
    """Change everything that the browser keeps, and leave a game unfinished."""
    await page.goto(f"{server.url}/#/match")
    await page.check("#players-4")
    await page.check("#game-phoenix")
    await page.get_by_role("button", name="Settings").click()
    await page.get_by_role("dialog").get_by_role("textbox").fill("さくら")
    await page.check("#theme-dark")
    await page.get_by_role("button", name="Done").click()
    await page.get_by_role("button", name="Sound").click()
    await page.goto(f"{server.url}/#/new/phoenix/cpu")
    for choice in ("side-1", "level-strong"):
        await page.check(f"#{choice}")
    await page.goto(f"{server.url}/#/new/diamond/friends")
    await page.locator(".setup-settings summary").click()
    for choice in ("players-3", "color-blue", "first-1", "preset-custom", "board-small"):
        await page.check(f"#{choice}")
    for choice in ("clock-total", "total-300", "increment-2", "cover-0", "hints-true"):
        await page.check(f"#{choice}")
    await page.get_by_role("button", name="Get the link").click()
    await page.locator(".table").wait_for()
    scene = Scene(server, "browser")
    scene.code = page.url.rpartition("/r/")[2]
    await scene.do("ben", "join")
    await scene.do("ben", "say", text="Hello")
    await page.get_by_role("button", name="Chat, 1 unread").click()
    await page.get_by_role("button", name="Mute").click()
    await page.keyboard.press("Escape")
    await page.click("#language")
    return scene
