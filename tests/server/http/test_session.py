"""The cookie that keeps a browser's profiles."""

import http.client
import json
import socket
from contextlib import closing
from http.cookies import SimpleCookie

import pytest

from tests.support.fetching import Page, fetch
from tests.support.ports import HOST
from tests.support.waiting import PATIENCE

ANN = {"token": "ann-token-0123456789", "name": "あん"}
NAMELESS = {"token": "ben-token-0123456789", "name": None}


def put(server, *profiles, **headers):
    return put_bytes(server, json.dumps({"profiles": profiles}).encode(), **headers)


def put_bytes(server, body, **headers):
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=PATIENCE)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("PUT", "/session", body, named)
        response = connection.getresponse()
        return Page(response.status, response.headers, response.read())


def cookie_of(page):
    (cookie,) = SimpleCookie(page.headers["Set-Cookie"]).values()
    return cookie


def get(server, cookie, **headers):
    return fetch(server.port, "/session", Cookie=f"{cookie.key}={cookie.value}", **headers)


def test_profiles_come_back_and_the_cookie_is_renewed(server):
    saved = put(server, ANN, NAMELESS, Origin=server.url)
    read = get(server, cookie_of(saved))
    assert (saved.status, read.status) == (204, 200)
    assert json.loads(read.body) == {"profiles": [ANN, NAMELESS]}
    for page in saved, read:
        cookie = cookie_of(page)
        assert (cookie["path"], cookie["samesite"]) == ("/session", "lax")
        assert (cookie["httponly"], cookie["secure"]) == (True, "")
        assert int(cookie["max-age"]) == 400 * 86_400
        assert page.headers["Cache-Control"] == "no-store"
        assert "Access-Control-Allow-Origin" not in page.headers


def test_an_empty_list_clears_the_cookie(server):
    cleared = cookie_of(put(server))
    assert (cleared.key, cleared["max-age"]) == (cookie_of(put(server, ANN)).key, "0")


def test_the_longest_profiles_fit_in_a_cookie(server):
    longest = [{"token": '"\\' * 128, "name": "😀" * 24}] * 8
    cookie = cookie_of(put(server, *longest, Host="localhost:65535"))
    assert len(cookie.key) + len(cookie.value) < 4096
    assert json.loads(get(server, cookie, Host="localhost:65535").body)["profiles"] == longest


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "a.example", "Origin": "https://a.example"},
        {"Host": "a.example", "X_Forwarded_Proto": "https"},
        {"Host": "hopstar.example"},
    ],
)
def test_on_https_the_cookie_is_secure_and_stays_so(strict, headers):
    cookie = cookie_of(put(strict, ANN, **headers))
    assert cookie["secure"]
    assert cookie_of(get(strict, cookie, Host=headers["Host"]))["secure"]


def test_servers_on_one_machine_do_not_overwrite_each_others_cookie(server, strict):
    assert cookie_of(put(server, ANN)).key != cookie_of(put(strict, ANN)).key


@pytest.mark.parametrize("value", [None, "", "x", "kQ", "é", "kZGRkZGR" * 400, "ksKA"])
def test_without_a_good_cookie_there_are_no_profiles(server, value):
    headers = {} if value is None else {"Cookie": f"hopstar-{server.port}={value}"}
    page = fetch(server.port, "/session", **headers)
    assert (page.status, json.loads(page.body)) == (200, {"profiles": []})
    assert "Set-Cookie" not in page.headers


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"", "json"),
        (b"[]", "map"),
        (b"{}", "`profiles`"),
        ({"profiles": [ANN] * 9}, "length <= 8"),
        ({"profiles": [{"token": "short"}]}, "`profiles[0].token`"),
        ({"profiles": [ANN | {"name": "x" * 25}]}, "`profiles[0].name`"),
        ({"profiles": [ANN | {"name": "a\nb"}]}, "`name`"),
    ],
)
def test_a_wrong_body_is_named_and_sets_nothing(server, body, named):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    page = put_bytes(server, body)
    assert (page.status, page.headers["Set-Cookie"]) == (400, None)
    assert named in json.loads(page.body)["message"]


@pytest.mark.parametrize("origin", ["https://other.example", "null"])
def test_another_sites_page_can_neither_read_nor_set_it(server, origin):
    cookie = cookie_of(put(server, ANN))
    for page in put(server, NAMELESS, Origin=origin), get(server, cookie, Origin=origin):
        assert (page.status, page.headers["Set-Cookie"]) == (403, None)
        assert ANN["token"].encode() not in page.body
    assert fetch(server.port, "/session", "OPTIONS", Origin=origin).status == 405


@pytest.mark.parametrize("sender", ["cross-site", "same-site", "none"])
def test_it_is_not_given_to_a_link_or_a_neighbouring_host(server, sender):
    assert get(server, cookie_of(put(server, ANN)), Sec_Fetch_Site=sender).status == 403


def test_our_own_page_may_have_a_null_origin(server):
    assert put(server, ANN, Origin="null", Sec_Fetch_Site="same-origin").status == 204


def test_a_body_that_is_cut_short_is_no_failure(start_server):
    node = start_server()
    with socket.create_connection((HOST, node.port)) as connection:
        connection.sendall(b"PUT /session HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
        assert node.ready()
    node.terminate()
    assert "Traceback" not in node.output()
