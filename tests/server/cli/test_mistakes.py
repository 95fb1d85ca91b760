"""Each mistake at start-up gets one plain line that names it, and never shows a password."""

import pytest

from tests.support.ports import free_port

pytestmark = pytest.mark.slow

PASSWORD = "hunter2"


def the_line(outcome):
    status, printed, complaint = outcome
    assert status in (1, 2)
    assert printed == ""
    assert PASSWORD not in complaint
    assert complaint.startswith("hopstar: ")
    assert complaint.count("\n") == 1, complaint
    return complaint


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--prot 80", "--port"),
        ("--port eighty", "--port"),
        ("--port 65536", "65535"),
        ("--port", "--port"),
        ("--host a..b", "not an address of this machine"),
        ("--workers 2", "--workers needs --redis"),
        ("--wait-replicas 1", "--wait-replicas needs --redis"),
        ("--cpu-workers 0", "--cpu-workers"),
        ("--redis 127.0.0.1:1", "must begin with redis"),
        (f"--redis redis://:{PASSWORD}/x@127.0.0.1:1", "percent-encode"),
        (f"redis://:{PASSWORD}@127.0.0.1:1?sentinel_password={PASSWORD}", "extra argument"),
        (f"--data redis://:{PASSWORD}@127.0.0.1:1", "with --redis"),
        ("--data ~no-such-person/rooms", "no such home folder"),
        ("--redis redis://127.0.0.1:1 --workers 2 --metrics-port 65535", "too high"),
        ("--public-url play.example", "such as https://example.org"),
        ("--public-url https://play.example/hopstar", "--public-url"),
        (f"--public-url https://me:{PASSWORD}@play.example", "--public-url"),
        ("--allow-origin https://*.example", "--allow-origin"),
        ("--trusted-proxy caddy", "such as 10.0.0.0/8"),
        ("--keep-ended 30", "such as 90s"),
        ("--keep-playing 0d", "--keep-playing"),
        ("--limit rooms=5", "rooms_per_connection"),
        ("--limit flood", "number above 0"),
        ("--limit flood=nan", "number above 0"),
    ],
)
def test_a_wrong_flag_is_named(hopstar_here, flags, said):
    assert said in the_line(hopstar_here("serve", *flags.split()))


def test_a_port_in_use(hopstar, hopstar_here, server):
    assert f"Port {server.port} is in use" in the_line(hopstar_here("serve", "--port", server.port))
    line = the_line(hopstar("serve", "--port", free_port(), "--metrics-port", server.port))
    assert "another --metrics-port" in line


@pytest.mark.parametrize("workers", [1, 2])
def test_a_wrong_password(hopstar, start_redis, workers):
    url = start_redis("--requirepass", "right").url.replace("//", f"//:{PASSWORD}@")
    outcome = hopstar("serve", "--port", free_port(), "--redis", url, "--workers", workers)
    assert "password" in the_line(outcome)


def test_a_folder_that_cannot_be_made(hopstar, tmp_path):
    # A file is in the way, since permissions would not stop a run as root.
    (tmp_path / "data").touch()
    assert "Cannot keep rooms in data" in the_line(hopstar("serve", "--port", free_port()))


def test_a_second_server_on_one_folder(hopstar, start_server, tmp_path):
    first = start_server("--data", tmp_path / "data")
    assert "data" in the_line(hopstar("serve", "--port", free_port()))
    assert first.ready()


@pytest.mark.parametrize(
    ("content", "said"),
    [(None, "Cannot read game.txt"), (b"", "game.txt: "), (b" " * 2**21, "over 1 MiB")],
    ids=["missing", "empty", "huge"],
)
def test_a_file_that_is_no_record(hopstar_here, tmp_path, content, said):
    if content is not None:
        (tmp_path / "game.txt").write_bytes(content)
    assert said in the_line(hopstar_here("replay", "game.txt"))
