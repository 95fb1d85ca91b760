"""A good request of every type, and seeded ways to spoil one."""

import base64
import json
import zlib

import msgpack

ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 7, 2**31, 2**63, -(2**63), 1.5, float("inf"), float("nan")),
    *("", " ", "0", "me", "cpu:", "cpu:easy", "n1-", "n1-l6", "\0", "ｎ１", "²", "😀", "x" * 2000),
    *(b"\xff", [], [None], [[]], ["me"] * 7, {}, {"": ""}, {"players": 0}, {"first": -1}),
    *({"players": True}, {"preset": 5}, {"players": 2**63}, {"total_ms": 1000}),
)


def requests(room, position="", record=b"", name="diamond", move="n1-l6"):
    """Each has every field of its type, unless two exclude each other."""
    game = {
        "game": name,
        "options": {"players": 2, **({"preset": "standard"} if name == "diamond" else {})},
    }
    start = {**game, "position": position} if position else game
    settings = {"public": False, "chat": "text", "cover_after_ms": 30_000, "hints": False}
    table = {"seats": ["me", "me"], "colors": ["red", "blue"], "random_first": False}
    times = {"cpu_pace_ms": 900, "clock": {"total_ms": 600_000, "increment_ms": 1000}}
    pace = {"pace": "live", "cover_turns": 3}
    in_a_room = {
        "join": {"seat": 1, "key": None},
        "watch": {"after": 1, "mark": "m"},
        "start": {"level": "easy"},
        "assign": {"seat": 1, "to": "open"},
        "configure": settings | {"locked": False},
        "remove": {"player": "somebody-else"},
        **{kind: {} for kind in ("spectators", "adjudicate")},
        "move": {"ply": 0, "move": move, "seq": 2},
        "resign": {"seat": 0},
        "propose": {"kind": "takeback"},
        "answer": {"offer": 3, "accept": True},
        "say": {"text": "こんにちは"},
        **{kind: {} for kind in ("unwatch", "leave", "handover", "legal", "rematch")},
        "export": {"utc_offset_minutes": 540},
        **{kind: {} for kind in ("hint", "review")},
    }
    device, filters = {"device": "Ann's phone"}, {"status": "ended", "game": name, "result": "win"}
    lasting = {
        "games": filters | {"before": "1", "opponent": "cpu:easy", "current": False},
        "put_away": {"room": room},
        "upload": start
        | {"key": "1", "player": "somebody-else", "seats": ["me", "cpu:easy"]}
        | {"colors": table["colors"], "clock": times["clock"], "started_at": 1, "ended_at": 2**52}
        | {"steps": zlib.compress(f"start\nmove {move}\nresigned 0".encode())},
        "discard": {"room": room, "ply": 0},
        "ratings": {},
        "rating_history": {"game": name, "before": 2},
        "rating_result": {"room": room},
        "leaderboard": {"game": name, "club": None},
        "list_me": {"listed": True},
        "link": device,
        "recovery_code": device,
        "remove_device": {"device": "unknown"},
        "passkey_options": {"purpose": "add"},
        "add_passkey": device | {"credential": '{"id": "AA", "response": {}}'},
        "use_passkey": {"credential": '{"id": "AA", "response": {}}'},
        "remove_passkey": {"passkey": "unknown"},
        "subscribe": {
            "endpoint": "https://push.invalid/1",
            "p256dh": "B" * 87,
            "auth": "A" * 22,
            "language": "ja",
        },
        "takeout": {"before": "1"},
        "erase": {"player": "somebody-else"},
        "block": {"player": "somebody-else", "name": "Ben"},
        "unblock": {"player": "somebody-else"},
        "report": {"topic": "unkind", "player": "somebody-else", "room": room, "line": "1"}
        | dict.fromkeys(("text", "page", "browser", "language", "screen"), "/a"),
        "feedback": {"rating": "good", "language": "ja"},
        "puzzle": {"date": None, "puzzle": None, "rating": 900, "kind": "chain", "avoid": ["1"]},
        "puzzle_try": {"puzzle": "e41ad275", "moves": ["i5-h5"]},
        "practice": {"kind": "finish", "avoid": ["1"]},
        "puzzle_done": {"puzzle": "e41ad275", "moves": [], "misses": 1, "hints": 1, "date": None},
        "puzzle_progress": {},
        "races": {"options": {"players": 1}},
        "redeem": {"code": "unknown"},
        **{kind: {} for kind in ("blocks", "feedback_due")},
        **{kind: {} for kind in ("opponents", "account", "push_key", "unsubscribe")},
    }
    who = {"token": "sample-token-0123456789", "name": "Ann", "bot": False}
    fields = {
        "hello": who | device | {"link": None},
        "ping": {},
        "create": start | table | settings | times | pace | {"moves": [move], "club": None},
        "match": game,
        "import": {"data": record},
        "preview": start | {"moves": [move]},
        "analyse": start,
        "review_record": {"data": record, "progress": False},
        "judge": start | {"move": move},
        "lobby": {"page": 0},
        "qr": {"text": "hopstar"},
        **{kind: {"room": room, **more} for kind, more in in_a_room.items()},
        **lasting,
        **_clubs(room),
        **_tournaments(room, game),
        **_safety(room),
    }
    return [{"type": kind, "id": kind, **more} for kind, more in fields.items()]


def _clubs(code):
    club, somebody = {"club": code}, {"club": code, "player": "somebody-else"}
    rules = {"chat": "off", "strangers": True, "joining": "open", "new_key": False}
    return {
        "club_create": {"title": "3年2組", "name": "Ann"},
        "club": club | {"follow": False},
        "club_unfollow": {},
        "club_configure": club | rules | {"title": "Go club"},
        "club_delete": club,
        "club_read_list": club | {"text": "番号\t氏名\n1\t佐藤 はると", "columns": [1]},
        "club_add": club | {"names": ["はると", "Ben"]},
        "club_cards": club | {"players": ["somebody-else"], "url": "https://hopstar.invalid/"},
        "club_replace_card": somebody,
        "club_rename": somebody | {"name": "Ben"},
        "club_set_role": somebody | {"role": "organiser"},
        "club_remove": somebody | {"erase": False},
        "club_look": {"key": code},
        "club_join": {"key": code, "name": "Ann"},
    }


def _tournaments(code, game):
    terms = {"system": "swiss", "table_size": 2, "rounds": 3, "odd": "bye", "cpu_level": "easy"}
    times = {"clock": {"per_move_ms": 30_000}, "wait_ms": 5000, "duration_ms": 60_000}
    rest = {"title": "Cup", "club": None, "chat": "off", "auto_rounds": False}
    about_one = {
        "": {"follow": False, "round": 1},
        "_join": {"player": None},
        "_leave": {"player": None},
        "_start": {"round": 1},
        "_pause": {"paused": False},
        "_announce": {"text": "あと5分"},
        "_correct": {"room": code, "places": [1, 2], "forfeits": [1]},
        "_finish_round": {"round": 1},
        "_end": {},
        "_export": {"language": "ja"},
    }
    return {
        "tournament_create": game | terms | times | rest,
        "tournament_unfollow": {},
        **{f"tournament{kind}": {"tournament": code, **more} for kind, more in about_one.items()},
    }


def _safety(room):
    client = {"page": "/#/lobby", "browser": "Firefox", "language": "ja", "screen": "390x844"}
    subject = {"topic": "unkind", "player": "somebody-else", "room": room, "line": None}
    return {
        "block": {"player": "somebody-else", "name": "Ben"},
        "unblock": {"player": "somebody-else"},
        "report": subject | client | {"text": "いやなことを言われた"},
        "feedback": {"rating": "good", "language": "ja"},
        "redeem": {"code": "unknown"},
        **{kind: {} for kind in ("blocks", "feedback_due")},
    }


def encode(message, encoding):
    if encoding == "msgpack":
        return msgpack.packb(message)
    return json.dumps(message, default=lambda data: base64.b64encode(data).decode()).encode()


def with_an_odd_value(value, random):
    if isinstance(value, dict) and value and random.random() < 0.95:
        name = random.choice(list(value))
        if random.random() < 0.1:
            return {key: item for key, item in value.items() if key != name}
        return value | {name: with_an_odd_value(value[name], random)}
    if isinstance(value, list) and value and random.random() < 0.7:
        place = random.randrange(len(value))
        return [*value[:place], with_an_odd_value(value[place], random), *value[place + 1 :]]
    if isinstance(value, str | bytes) and value and random.random() < 0.5:
        if isinstance(value, bytes):
            return with_odd_bytes(value, random)
        return with_odd_bytes(value.encode(), random).decode("latin-1")
    return random.choice(ODD_VALUES)


def with_odd_bytes(data, random):
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(data) + 1)
        new = random.choice((b"", random.randbytes(1), data[place - 3 : place], b"9", b"-"))
        data = data[:place] + new + data[place + random.choice((0, 1, 1, 4)) :]
    return data


def spoiled(request, encoding, random):
    if random.random() < 0.2:
        return with_odd_bytes(encode(request, encoding), random)
    return encode(with_an_odd_value(request, random), encoding)
