from hopstar_server.node.workers.fair_queue import PER_PLAYER, FairQueue, Payer


def filled(size, *items):
    """An item's first letter is its address, and its second its player."""
    queue = FairQueue(size)
    for item in items:
        assert queue.put(Payer(*item[:2]), item) is None
    return queue


def drain(queue):
    return [queue.take() for _ in range(len(queue))]


def test_addresses_take_turns_and_so_do_their_players():
    queue = filled(10, "Aa1", "Aa2", "Aa3", "Ab1", "Bc1", "Bc2")
    assert drain(queue) == ["Aa1", "Bc1", "Ab1", "Bc2", "Aa2", "Aa3"]


def test_one_player_cannot_fill_the_queue():
    queue = filled(100, *["Aa"] * PER_PLAYER)
    assert not queue.has_space(Payer("A", "a"))
    assert queue.has_space(Payer("A", "b"))


def test_a_full_queue_makes_space_for_another_address_until_they_are_level():
    queue = filled(4, "Aa1", "Ab1", "Ab2", "Ac1")
    assert not queue.has_space(Payer("A", "d"))
    pushed_out = []
    while queue.has_space(Payer("B", "e")):
        pushed_out.append(queue.put(Payer("B", "e"), "Be"))
    assert pushed_out == ["Ab2", "Ac1"]
    assert drain(queue) == ["Aa1", "Be", "Ab1", "Be"]
