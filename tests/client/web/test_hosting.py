"""Who sits where: the host's say, quick matches, and moving a seat to another device."""

from playwright.async_api import expect

from tests.client.web.person import in_browser, script

pytestmark = in_browser

A_DAY_FAST = "{ const now = Date.now; Date.now = () => now() + 86_400_000; }"


async def test_the_host_seats_cpus_removes_someone_and_lets_a_latecomer_take_over(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open", "open")
    room = await (await connect()).watch(code)
    await ann.button("Change this seat: Green").click()
    await ann.button("CPU Strong").click()
    await expect(ann.seats.nth(2)).to_contain_text("CPU Strong")
    await ann.button("Open to a person").click()
    await expect(ann.button("Open to a person")).to_have_attribute("aria-pressed", "true")
    await expect(ann.button("Open to a person")).to_be_focused()
    await ann.button("Close").click()

    ben = await visit(f"/r/{code}", locale="ja")
    await ben.button("参加する").click()
    await ann.choose("Arrange the seats")
    await ann.button("Remove").wait_for()
    await ann.is_accessible()
    await ann.button("Remove").click()
    await ann.page.get_by_role("dialog", name="Remove Yellow?").locator(".danger").click()
    await expect(ben.page.locator("h1")).to_contain_text("この部屋には入れません")
    await ben.page.close()

    for seat in (1, 2):
        await ann.page.click(f"#seat-{seat}-easy")
    await expect(ann.dialog).to_have_count(0)
    await ann.choose("Arrange the seats")
    await ann.page.click("#seat-2-open")
    cat = await visit(f"/r/{code}")
    await expect(cat.seats.nth(2)).to_contain_text("Free to take")
    await cat.button("Take a seat").click()
    await expect(cat.seats.nth(2)).to_contain_text("You")
    await room.wait_for(lambda: room.state.seats[2].kind == "person")
    assert [seat.level for seat in room.state.seats] == [None, "easy", None]


async def test_a_player_hears_of_settings_becomes_host_changes_them_and_gives_up_the_seat(
    visit, connect
):
    room = await (await connect(name="Ann")).create("diamond", ["me", "open", "open"])
    ben = await visit(f"/r/{room.code}", color_scheme="dark")
    await ben.button("Take a seat").click()
    await expect(ben.seats.first).to_contain_text("Host")
    await room.configure(hints=True)
    await expect(ben.toasts).to_contain_text("Hints are allowed.")
    await room.leave()
    await expect(ben.toasts).to_contain_text("Ann left the table.")
    await expect(ben.toasts).to_contain_text("You are now the host.")

    await ben.choose("Room settings")
    await ben.page.click("#room-public-true")
    await expect(ben.page.locator("#room-chat-phrases")).to_be_checked()
    await ben.is_accessible()
    for choice in ("chat-text", "hints-false", "cover-off"):
        await ben.page.click(f"#room-{choice}")
    await room.wait_for(lambda: room.state.settings.cover_after_ms is None)
    settings = room.state.settings
    assert (settings.public, settings.chat, settings.hints) == (True, "text", False)
    await ben.button("Close").click()

    await ben.choose("Give up your seat")
    await expect(ben.seats.nth(1)).to_contain_text("Open seat")
    await expect(ben.question).to_have_count(0)


async def test_a_private_link_moves_a_seat_once_to_a_device_on_another_node(
    visit, server, redis_server, start_server
):
    other = start_server("--redis", redis_server.url, wait=False)
    phone = await visit()
    code = await phone.create("me", "cpu:easy")
    await phone.choose("Move to another device")
    link = await phone.page.get_by_label("Private link to your seat").input_value()
    await phone.page.locator(".qr path").wait_for()
    await phone.is_accessible()

    other.wait_until(other.ready)
    tablet = await visit(link.replace(server.url, other.url))
    assert tablet.page.url == f"{other.url}/r/{code}"
    await expect(phone.question).to_contain_text("Your seat has moved to another device")
    await expect(phone.dialog).to_have_count(0)
    await tablet.play("n1-l6")
    await expect(phone.piece("l6")).to_be_visible()

    await phone.page.goto(link)
    await expect(phone.toasts).to_contain_text("That link has been used")
    await expect(phone.prompt).to_have_text("You are watching.")
    assert "key" not in phone.page.url


async def test_a_quick_match_counts_down_on_the_servers_time_and_can_be_cancelled(visit, connect):
    ann = await visit(before=script(A_DAY_FAST))
    options = {"players": 6, "preset": "chinese", "swap": False}
    room = await (await connect(token=await ann.token(), name="Ann")).match("diamond", options)
    await (await connect(name="Ben")).match("diamond", options)
    await ann.go(f"/r/{room.code}")
    countdown = ann.page.locator(".countdown")
    first = int(await countdown.inner_text())
    assert 0 < first <= 15
    await expect(countdown).not_to_have_text(str(first))
    assert int(await countdown.inner_text()) < first
    await expect(ann.page.locator(".seat-edit:not(.about):visible")).to_have_count(4)
    await ann.button("Menu").click()
    await expect(ann.button("Arrange the seats")).to_be_visible()
    await expect(ann.button("Room settings")).to_have_count(0)
    await ann.button("Close").click()
    await ann.button("Cancel").click()
    await expect(ann.page.locator(".table")).to_have_count(0)
    await room.wait_for(lambda: not room.my_seats)
    assert room.state.status == "waiting"
