from hopstar_protocol.values import Offer
from hopstar_server.room import events, recording, views
from tests.support.table import Table, ann, ben, cho, dai

bot, other_bot = cho._replace(bot=True), dai._replace(bot=True)


def test_against_cpus_a_takeback_is_at_once_and_undoes_their_replies():
    table = Table.playing(ann, "cpu:easy", "cpu:easy").move(ann).wait(seconds=2)
    before = views.snapshot("ROOM", "", table.room)
    table.move(ann).wait(seconds=2).ask(ann, "propose", kind="takeback")
    after = views.snapshot("ROOM", "", table.room)
    assert (after.moves, after.last, after.turn) == (before.moves, before.last, 0)


def test_on_a_shared_device_a_takeback_undoes_one_move():
    table = Table.create(ann, "me", "me").move(ann).move(ann).ask(ann, "propose", kind="takeback")
    assert (table.ply, table.room.turn) == (1, 1)


def test_otherwise_all_the_other_people_must_agree():
    table = Table.playing(ann, ben, cho).move(ann).move(ben).ask(ann, "propose", kind="takeback")
    assert table.answer(ann, True).answer(ben, True).room.offer.waiting == (2,)
    assert table.refusal(dai, "answer", offer=table.room.offer.id, accept=True) == (
        "not_allowed not_seated"
    )
    assert table.ply == 2
    assert (table.answer(cho, True).ply, table.room.offer) == (0, None)
    assert table.room.last == table.room.opened.first


def test_an_offer_ends_when_it_is_declined_or_withdrawn_or_a_person_moves():
    def outcome(act):
        table = act(Table.playing(ann, ben).move(ann).ask(ann, "propose", kind="takeback"))
        assert table.room.offer is None
        return table.log[-1][0].outcome

    assert outcome(lambda table: table.answer(ben, False)) == "declined"
    assert outcome(lambda table: table.answer(ann, False)) == "withdrawn"
    assert outcome(lambda table: table.move(ben)) == "lapsed"


def test_a_cpus_move_leaves_an_offer_standing():
    table = Table.playing(ann, "cpu:easy", ben).move(ann).ask(ann, "propose", kind="takeback")
    assert table.wait(seconds=1).ply == 2
    assert table.answer(ben, True).ply == 0


def test_an_answer_to_an_earlier_offer_does_not_accept_a_later_one():
    table = Table.playing(ann, ben).move(ann).ask(ann, "propose", kind="takeback")
    earlier = table.room.offer.id
    table.answer(ann, False).wait(seconds=20).ask(ann, "propose", kind="draw")
    assert table.refusal(ben, "answer", offer=earlier, accept=True) == "stale"


def test_each_offer_made_in_vain_doubles_the_wait_and_one_accepted_clears_it():
    table = Table.playing(ann, ben).move(ann)
    for wait in (20, 40, 80):
        table.ask(ann, "propose", kind="takeback").answer(ben, False).skip(seconds=wait - 1)
        assert table.refusal(ann, "propose", kind="draw") == "not_allowed asked_recently"
        table.skip(seconds=1)
    table.ask(ann, "propose", kind="takeback").answer(ben, True).move(ann)
    assert table.ask(ann, "propose", kind="takeback").room.offer


def test_a_takeback_needs_a_move_and_a_free_table():
    table = Table.playing(ann, ben).move(ann)
    assert table.refusal(ben, "propose", kind="takeback") == "not_allowed nothing_to_undo"
    table.ask(ben, "propose", kind="draw")
    assert table.refusal(ann, "propose", kind="takeback") == "not_allowed offer_pending"


def test_a_move_sent_before_a_takeback_is_stale_though_its_ply_fits():
    table = Table.playing(ann, "cpu:easy")
    seen = table.room.seq
    table.move(ann).ask(ann, "propose", kind="takeback")
    assert table.refusal(ann, "move", ply=0, move="n1-l6", seq=seen) == "stale"
    assert table.ask(ann, "move", ply=0, move="n1-l6", seq=table.room.seq).ply == 1


def test_a_takeback_leaves_a_resignation_standing():
    table = Table.playing(ann, ben, cho).move(ann).ask(cho, "resign")
    assert table.refusal(cho, "propose", kind="takeback") == "not_allowed seat_is_out"
    table.ask(ann, "propose", kind="takeback").answer(ben, True)
    assert (table.ply, table.room.last.finished) == (0, (None, None, 3))


def test_the_record_has_only_the_moves_that_stand():
    table = Table.create(ann, "me", "me").move(ann, "n1-l6").move(ann)
    table.ask(ann, "propose", kind="takeback").move(ann, "e4-e6")
    record, frames = recording.of_log(table.log)
    assert (record.moves, len(frames)) == (("n1-l6", "e4-e6"), 3)


def test_a_draw_may_be_offered_before_moving_and_accepted_after():
    table = Table.playing(ann, ben).ask(ann, "propose", kind="draw").move(ann)
    assert table.answer(ben, True).result == ((1, 1), "agreed")


def test_two_who_both_offer_a_draw_have_agreed():
    table = Table.playing(ann, ben).ask(ann, "propose", kind="draw")
    assert table.ask(ben, "propose", kind="draw").result == ((1, 1), "agreed")


def test_only_two_people_can_agree_a_draw():
    assert (
        Table.playing(ann, ben, cho).refusal(ann, "propose", kind="draw") == "not_allowed no_draw"
    )
    assert Table.playing(ann, "cpu:easy").refusal(ann, "propose", kind="draw") == (
        "not_allowed no_draw"
    )


def test_a_bot_gives_way_to_a_persons_takeback_as_a_cpu_does():
    table = Table.playing(ann, bot).move(ann).move(bot).ask(ann, "propose", kind="takeback")
    assert (table.ply, table.room.offer) == (0, None)
    table = Table.playing(ann, bot, ben).move(ann).ask(ann, "propose", kind="takeback")
    assert table.room.offer.waiting == (2,)


def test_a_bot_must_ask_everybody_for_a_takeback():
    table = Table.playing(bot, other_bot, ann).move(bot).ask(bot, "propose", kind="takeback")
    assert table.room.offer.waiting == (1, 2)


def test_a_bot_is_asked_about_a_draw():
    table = Table.playing(ann, bot).ask(ann, "propose", kind="draw")
    assert table.result is None
    assert table.answer(bot, True).result == ((1, 1), "agreed")


def test_a_newer_servers_kind_of_offer_can_be_declined_but_not_accepted():
    table = Table.playing(ann, ben).move(ann)
    table.record([events.Offered(Offer(9, "pause", 0, 0, (1,)))])
    assert table.refusal(ben, "answer", offer=9, accept=True) == "unreadable_room newer_format"
    assert (table.answer(ben, False).ply, table.room.offer) == (1, None)
