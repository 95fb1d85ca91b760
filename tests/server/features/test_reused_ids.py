async def test_a_create_that_reuses_an_id_for_other_moves_is_refused(server, open_wire):
    ann = await open_wire(server)
    create = {"id": "2", "game": "diamond", "seats": ["me", "me"], "moves": ["m5-l5"]}
    made = await ann.ok("create", **create)
    for moves in (None, ["n1-l6"]):
        assert (await ann.ask("create", **create | {"moves": moves}))["reason"] == "reused_id"
    await ann.ok("propose", room=made["room"], kind="takeback")
    assert await ann.ok("create", **create) == made
