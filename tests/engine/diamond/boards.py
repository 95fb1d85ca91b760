"""Positions for tests, built from the few pieces that matter."""

from hypothesis import strategies as st

from hopstar_engine import new_game


def arrange(pieces, turn="a", **options):
    """A game with `pieces`, such as {"a": "i4 i5", "B": "h5"}, on their holes.

    Each seat's other pieces stay as far from its goal as they can.
    """
    start = new_game("diamond", options)
    layout = start.layout()
    cells = {hole: piece for piece, holes in pieces.items() for hole in holes.split()}
    usual = pieces_of(start)
    for letter, seat in zip("abcdef", layout["seats"], strict=False):
        to_go = steps_to_go(layout, seat)
        home = sorted(to_go, key=lambda hole: (hole not in seat["home"], -to_go[hole]))
        for piece in (letter.upper(), letter):
            missing = list(usual.values()).count(piece) - list(cells.values()).count(piece)
            cells |= dict.fromkeys([hole for hole in home if hole not in cells][:missing], piece)
    rows = {}
    for name, _, y in layout["holes"]:
        rows[y] = rows.get(y, "") + cells.get(name, ".")
    return new_game("diamond", options, f"{'/'.join(rows.values())} {turn}")


def steps_to_go(layout, seat):
    """The steps to the seat's apex from each hole outside the foreign tips."""
    foreign = {hole for tip in layout["tips"] for hole in tip} - {*seat["home"], *seat["goal"]}
    apex_x, apex_y = next((x, y) for name, x, y in layout["holes"] if name == seat["apex"])
    return {
        name: max(abs(y - apex_y), (abs(x - apex_x) + abs(y - apex_y)) // 2)
        for name, x, y in layout["holes"]
        if name not in foreign
    }


def pieces_of(state):
    cells = state.position.split()[0].replace("/", "")
    holes = (name for name, _, _ in state.layout()["holes"])
    return {hole: piece for hole, piece in zip(holes, cells, strict=True) if piece != "."}


def goal(seat=0, but="", **options):
    """A seat's goal, less some holes, as `arrange` takes it."""
    holes = new_game("diamond", options).layout()["seats"][seat]["goal"]
    return " ".join(hole for hole in holes if hole not in but.split())


def any_options(choose):
    """A playable mix of options. `choose` picks one of a list."""
    players = choose([1, 2, 2, 3, 4, 6])
    return {
        "board": choose(["small", "large"]),
        "camp": "tip" if players > 3 else choose(["wide", "tip"]),
        "king": choose([True, False]),
        "foreign": choose(["closed", "pass", "open"]),
        "seating": choose(["diagonal", "facing"]),
        "swap": choose([True, False]),
        "players": players,
        "first": choose(range(players)),
    }


def scattered(options, chance, spread):
    """A random position. The smaller `spread` is, the more the pieces crowd their goals."""
    layout = new_game("diamond", options).layout()
    taken, pieces = set(), {}
    for letter, seat in zip("abcdef", layout["seats"], strict=False):
        to_go = steps_to_go(layout, seat)
        holes = sorted(
            (hole for hole in to_go if hole not in taken),
            key=lambda hole: to_go[hole] + chance.random() * spread,
        )[: len(seat["home"])]
        chance.shuffle(holes)
        taken.update(holes)
        if options["king"]:
            pieces[letter.upper()] = holes.pop()
        pieces[letter] = " ".join(holes)
    return arrange(pieces, **options)


states = st.builds(
    lambda chance, spread: scattered(any_options(chance.choice), chance, spread),
    st.randoms(use_true_random=True),
    st.sampled_from([1, 3, 8, 100]),
)
