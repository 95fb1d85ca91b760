"""One player on many devices, many players on one, and their data."""

import json
import re

from playwright.async_api import expect

from tests.client.web.person import Person, in_browser
from tests.client.web.players import add_person, archived, beat, names_in_cookie, player_of
from tests.support.waiting import eventually

pytestmark = in_browser

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
ARRIVED = "Your games are now on this device too."


async def shown_code(person):
    return (await person.page.locator(".carried-code strong").inner_text()).strip()


async def type_code(person, code):
    await person.page.get_by_label("Code", exact=True).fill(code)
    await person.button("Next").click()


async def test_a_scanned_code_adds_a_device_whose_games_come_along_until_it_is_removed(visit):
    phone, tablet = await visit(), await visit()
    await phone.rename("Ann")
    first = await phone.create("me", "cpu:easy")
    await tablet.create("me", "me", game="nim357")
    await phone.go("/#/devices")
    await phone.button("Add a device").click()
    await phone.page.locator(".qr path").wait_for()
    await phone.is_accessible()
    code = (await shown_code(phone)).replace(" ", "")

    await tablet.go(f"/?openExternalBrowser=1#/link/{code}")
    assert tablet.page.url.endswith("/#/link")
    await tablet.page.reload()
    await expect(tablet.page.locator("main")).to_contain_text("Is that you?")
    await tablet.is_accessible()
    assert await player_of(tablet) != await player_of(phone)
    await tablet.page.get_by_role("button", name="Yes, that's me").click()
    await expect(tablet.toasts).to_contain_text(ARRIVED)
    await expect(tablet.page.locator(".continue a")).to_have_count(2)
    await expect(phone.toasts).to_contain_text("The device has been added.")
    await tablet.page.click(f"[href$='{first}']")
    await tablet.play("n1-l6")
    await expect(tablet.piece("l6")).to_be_visible()
    await expect(tablet.seats.first).to_contain_text("AnnYou")

    await phone.page.get_by_role("button", name=re.compile("^Remove .*Chrome")).click()
    await phone.dialog.get_by_role("button", name="Remove").click()
    await expect(phone.page.locator(".device-list li")).to_have_count(1)
    await expect(tablet.prompt).to_have_text("You are watching.")
    await tablet.follow("Hopstar")
    await expect(tablet.page.locator(".continue")).to_be_hidden()
    await names_in_cookie(tablet, "")

    await tablet.go(f"/#/link/{code}")
    await tablet.button("Yes, it's mine").click()
    await expect(tablet.page.locator("#link-problem")).to_contain_text("has been used")


async def test_a_recovery_code_is_suggested_once_and_adds_a_person_to_a_tablet(visit, connect):
    ann = await visit()
    me, ben = await connect(token=await ann.token(), name="Ann"), await connect()
    for _ in range(3):
        await beat(me, ben)
    await archived(me, 3)
    await ann.go("/")
    await eventually(lambda: ann.page.evaluate("localStorage['hopstar.v1.suggestion']"))
    await ann.go("/")
    await ann.follow("Set it up")
    await ann.button("Make a recovery code").click()
    code = await shown_code(ann)
    await ann.page.emulate_media(media="print")
    await expect(ann.page.locator("main")).to_be_hidden()
    await expect(ann.page.locator(".carried-code")).to_be_visible()
    await ann.page.emulate_media(media="screen")
    await ann.go("/")
    await expect(ann.page.locator(".home-suggestion")).to_have_count(0)

    tablet = await visit()
    await tablet.rename("Ken")
    ken = await player_of(tablet)
    await tablet.follow("Devices and data")
    await tablet.follow("Bring my games here")
    await type_code(tablet, "hello")
    await expect(tablet.page.locator("#link-problem")).to_contain_text("8 letters and digits")
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower().replace(" ", "-"))
    await type_code(tablet, wide)
    await tablet.page.get_by_role("button", name="No, I'm somebody else").click()
    await expect(tablet.page.locator(".person")).to_have_text("Ann")
    assert await player_of(tablet) == me.player

    await tablet.follow("Devices and data")
    await tablet.button("Take Ann off this device").click()
    await tablet.dialog.get_by_role("button", name="Remove").click()
    await expect(tablet.toasts).to_contain_text("Ann is no longer on this device.")
    assert await player_of(tablet) == ken
    await names_in_cookie(tablet, "Ken")


async def test_a_passkey_brings_a_player_back_until_it_is_removed(visit, server):
    ann = await visit("/#/devices", at=server.url.replace("127.0.0.1", "localhost"))
    tools = await ann.page.context.new_cdp_session(ann.page)
    await tools.send("WebAuthn.enable")
    await tools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    player = await player_of(ann)
    await ann.button("Make a passkey").click()
    await expect(ann.toasts).to_contain_text("The passkey is ready.")

    await ann.page.context.clear_cookies()
    await ann.page.evaluate("localStorage.clear()")
    await ann.go("/")
    assert await player_of(ann) != player
    await ann.go("/#/link")
    await ann.button("Use my passkey").click()
    await ann.button("Yes, it's mine").click()
    await expect(ann.toasts).to_contain_text(ARRIVED)
    assert await player_of(ann) == player

    await ann.follow("Devices and data")
    await ann.button("Remove Passkey").click()
    await ann.dialog.get_by_role("button", name="Remove").click()
    await expect(ann.button("Remove Passkey")).to_have_count(0)
    await ann.follow("Bring my games here")
    await ann.button("Use my passkey").click()
    await expect(ann.page.locator("main")).to_contain_text("That passkey doesn't work here.")


async def test_a_family_shares_a_tablet_tab_by_tab_and_outlasts_the_loss_of_storage(visit):
    gran = await visit()
    await gran.rename("Gran")
    code = await gran.create("me", "cpu:easy")
    ken = Person(await gran.page.context.new_page())
    await ken.go("/")
    await add_person(ken, "Ken")
    await expect(ken.page.locator(".continue")).to_be_hidden()
    await ken.is_accessible()

    await gran.page.reload()
    await expect(gran.seats.first).to_contain_text("GranYou")
    await expect(gran.page.locator(".person")).to_have_text("Gran")
    await gran.page.close()
    await ken.go(f"/r/{code}")
    await expect(ken.question).to_have_text("This is Gran's game.")
    await ken.button("That's me").click()
    await ken.may_move()

    await names_in_cookie(ken, "Gran", "Ken")
    await ken.page.evaluate("localStorage.clear()")
    await ken.go("/")
    await expect(ken.page.locator(".continue a")).to_have_attribute("href", f"/r/{code}")
    await ken.page.click(".person")
    await expect(ken.page.locator(".family button")).to_have_text(["Gran", "Ken"])


async def test_a_cookie_that_cannot_be_read_at_first_is_not_replaced(visit):
    ann = await visit()
    await ann.rename("Ann")
    player = await player_of(ann)
    await names_in_cookie(ann, "Ann")
    await ann.page.evaluate("localStorage.clear()")
    await ann.page.route("**/session", lambda route: route.fulfill(body="Bad gateway"), times=2)
    await ann.page.reload()
    assert await player_of(ann) == player


async def test_a_player_downloads_everything_and_is_deleted_from_a_shared_tablet(visit, connect):
    ann = await visit()
    await ann.rename("Annabel")
    token = await ann.token()
    me, ben = await connect(token=token, name="Annabel"), await visit()
    code = await beat(me, await connect(token=await ben.token()))
    await archived(me, 1)
    await me.close()
    await ann.create("me", "cpu:easy")
    other_tab = Person(await ann.page.context.new_page())
    await other_tab.go("/")
    await add_person(other_tab, "Ken")
    await other_tab.page.click(".person")
    await other_tab.dialog.get_by_role("button", name="Annabel").click()
    await expect(other_tab.page.locator(".person")).to_have_text("Annabel")

    await ann.go("/#/devices")
    async with ann.page.expect_download() as download:
        await ann.button("Download everything").click()
    text = (await (await download.value).path()).read_text(encoding="utf-8")
    saved = json.loads(text)
    assert (saved["name"], saved["account"]["games"]) == ("Annabel", 1)
    assert code in {game["summary"]["room"] for game in saved["games"] if game["record"]}
    assert token not in text

    await ann.button("Delete me").click()
    await expect(ann.button("Delete for good")).to_be_disabled()
    await ann.page.get_by_label("I understand").check()
    await ann.is_accessible()
    await ann.button("Delete for good").click()
    await expect(ann.toasts).to_contain_text("Your data has been deleted.")
    await expect(other_tab.page.locator(".person")).to_have_text("Ken")
    await names_in_cookie(ann, "Ken")
    kept = json.dumps(await ann.page.evaluate("({...localStorage})"))
    assert not any(trace in kept for trace in ("Annabel", token, code))
    await ben.go("/#/history")
    await expect(ben.page.locator(".summaries")).to_contain_text("With Deleted player")
    await expect(ben.page.get_by_role("button", name="Invite")).to_have_count(0)


async def test_a_device_that_was_closed_during_a_deletion_forgets_the_name_too(visit, connect):
    tablet = await visit()
    await tablet.rename("Annabel")
    code = await tablet.create("me", "cpu:easy")
    phone = await connect(token=await tablet.token())
    await tablet.page.goto("about:blank")
    await phone.account.erase()

    await tablet.go("/")
    await names_in_cookie(tablet, "")
    kept = json.dumps(await tablet.page.evaluate("({...localStorage})"))
    assert not any(trace in kept for trace in ("Annabel", code))


async def test_a_slow_write_of_the_cookie_does_not_bring_an_old_name_back(visit):
    tablet = await visit()
    await tablet.rename("Annabel")
    await names_in_cookie(tablet, "Annabel")
    held = []
    await tablet.page.route("**/session", lambda route: held.append(route), times=1)
    await tablet.page.evaluate("""async () => {
        window.slow = (await import("/net/identity.js")).writeCookie();
    }""")
    await eventually(lambda: held)

    await tablet.page.evaluate("""async () => {
        (await import("/net/session.js")).playerName.set("");
        await fetch("/session");
    }""")
    await held[0].continue_()
    await tablet.page.evaluate("slow")
    await names_in_cookie(tablet, "")


async def test_whoever_is_at_the_table_keeps_the_game_when_their_opponent_is_deleted(
    visit, connect
):
    ann, ben = await visit(), await connect(name="Benjamin")
    room = await ben.join(await ann.create("me", "open"))
    await ann.play("n1-l6")
    await room.wait_for(lambda: room.my_turn)
    await ben.account.erase()
    await expect(ann.seats.last).to_contain_text("Deleted player")
    await expect(ann.result).to_contain_text("You win!")
    await expect(ann.page.locator(".table-main")).not_to_contain_text("Benjamin")
