"""`hopstar serve`."""

import dataclasses
import functools
import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hopstar_server.cli import container, listening, values
from hopstar_server.cli.offline import RuntimeFolder
from hopstar_server.errors import StartupError
from hopstar_server.limits import Limits
from hopstar_server.offline.runtime import read_runtime

if TYPE_CHECKING:
    from hopstar_server.cli.running import Config


def _flag(name: str, metavar: str | None, text: str, **more: Any) -> Any:
    variable = "HOPSTAR_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", metavar=metavar, help=text, envvar=variable, **more)


def serve(
    host: Annotated[
        str,
        _flag("host", "ADDRESS", "The address to listen on. 0.0.0.0 lets other devices connect."),
    ] = "127.0.0.1",
    port: Annotated[int, _flag("port", "PORT", "The port to listen on.", min=0, max=65535)] = 8765,
    redis: Annotated[str | None, _flag("redis", "URL", "Keep rooms in this Redis.")] = None,
    data: Annotated[
        Path | None, _flag("data", "DIR", "Keep here whatever is not in Redis or PostgreSQL.")
    ] = None,
    database: Annotated[
        str | None, _flag("database", "URL", "Keep players and past games in this PostgreSQL.")
    ] = None,
    wait_replicas: Annotated[
        int, _flag("wait-replicas", "N", "Tell of a move once N Redis replicas have it.", min=0)
    ] = 0,
    workers: Annotated[
        int, _flag("workers", "N", "Serve with N processes. Needs Redis.", min=1)
    ] = 1,
    cpu_workers: Annotated[
        int | None,
        _flag("cpu-workers", "N", "Processes in which CPU players think, for each worker.", min=1),
    ] = None,
    public_url: Annotated[
        str | None, _flag("public-url", "URL", "The address to put in invitations.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("allow-origin", "URL", "Let this site's pages connect too.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None, _flag("trusted-proxy", "NET", "Believe X-Forwarded-For from here.")
    ] = None,
    metrics_port: Annotated[
        int | None,
        _flag("metrics-port", "PORT", "Serve Prometheus metrics on this port.", min=1, max=65535),
    ] = None,
    metrics_host: Annotated[
        str, _flag("metrics-host", "ADDRESS", "The address for the metrics.")
    ] = "127.0.0.1",
    keep_waiting: Annotated[
        str, _flag("keep-waiting", "TIME", "How long a room that has not started is kept.")
    ] = "14d",
    keep_playing: Annotated[
        str, _flag("keep-playing", "TIME", "How long a game is kept after its last move.")
    ] = "30d",
    keep_ended: Annotated[
        str, _flag("keep-ended", "TIME", "How long a finished game's room and chat are kept.")
    ] = "30d",
    keep_slow: Annotated[
        str, _flag("keep-slow", "TIME", "How long a slow game is kept after its last move.")
    ] = "180d",
    keep_archived: Annotated[
        str, _flag("keep-archived", "TIME", "How long the archive keeps a finished game.")
    ] = "forever",
    push_origin: Annotated[
        list[str] | None, _flag("push-origin", "URL", "Send notifications to this service too.")
    ] = None,
    limit: Annotated[
        list[str] | None, _flag("limit", "NAME=N", "Change a limit, as in spectators_per_room=100.")
    ] = None,
    no_rate_limits: Annotated[
        bool, _flag("no-rate-limits", None, "Lift the limits on rates and counts, for benchmarks.")
    ] = False,
    offline_runtime: RuntimeFolder = None,
) -> None:
    """Serve the game to browsers and other clients.

    It needs no flags. --allow-origin, --trusted-proxy, --push-origin and --limit may be repeated.
    """
    # The other commands start sooner without the server's libraries.
    from hopstar_server.cli.running import Config, run_node
    from hopstar_server.node.context import Lifetimes
    from hopstar_server.site import Site

    if not redis and (workers > 1 or wait_replicas):
        raise StartupError(f"{'--workers' if workers > 1 else '--wait-replicas'} needs --redis.")
    if metrics_port and metrics_port + workers > 2**16:
        raise StartupError("--metrics-port is too high: each worker takes the next port up.")
    store = values.redis_url(redis) if redis else values.data_folder(data)
    limits = Limits.lifted() if no_rate_limits else Limits()
    limits = dataclasses.replace(limits, memory_bytes=container.memory_for_rooms(workers))
    limits = functools.reduce(Limits.with_setting, values.listed(limit), limits)
    lifetimes = Lifetimes(
        values.duration_ms("--keep-waiting", keep_waiting),
        values.duration_ms("--keep-playing", keep_playing),
        values.duration_ms("--keep-ended", keep_ended),
        values.duration_ms("--keep-slow", keep_slow),
        None
        if keep_archived == "forever"
        else values.duration_ms("--keep-archived", keep_archived),
    )
    archive = values.archive_location(data, database)
    pushes = frozenset(values.origin("--push-origin", text) for text in values.listed(push_origin))
    public = values.origin("--public-url", public_url) if public_url else None
    origins = {values.origin("--allow-origin", text) for text in values.listed(allow_origin)}
    proxies = [values.network("--trusted-proxy", text) for text in values.listed(trusted_proxy)]

    listener = listening.bind(host, port)
    own_url = listening.network_url(listener)
    # Behind a proxy or in a container, the server's own address is not where people connect.
    share_url = public or (None if proxies or listening.in_container() else own_url)
    site = Site(share_url, frozenset(origins | {public} if public else origins), proxies)
    thinkers = cpu_workers or min(4, max(1, ((os.cpu_count() or 1) - 1) // workers))
    config = Config(
        store,
        archive,
        wait_replicas,
        limits,
        lifetimes,
        site,
        pushes,
        thinkers,
        metrics_host,
        metrics_port,
        values.runtime_folder(data, offline_runtime),
    )
    local_url, install = listening.local_url(listener), _install_command(data, offline_runtime)
    announce = functools.partial(_announce, local_url, own_url, install, config)
    if workers == 1:
        run_node(config, listener, announce)
    else:
        from hopstar_server.cli.supervisor import supervise

        supervise(config, listener, workers, announce)


def _install_command(data: Path | None, runtime: Path | None) -> str:
    folder = (
        ["--offline-runtime", str(runtime)] if runtime else ["--data", str(data)] if data else []
    )
    return shlex.join(["hopstar", "offline", "install", *folder])


def _announce(local_url: str, own_url: str | None, install: str, config: "Config") -> None:
    site, store = config.site, config.store
    lines = [f"Hopstar is ready: open {local_url}"]
    if site.share_url not in (None, local_url):
        lines.append(f"On other devices, open {site.share_url}")
    elif not (site.share_url or site.proxies):
        lines.append(
            "In a container, invitations carry the browser's address. Open the page by this "
            "computer's address on its network, or give --public-url."
            if own_url
            else "Only this computer can connect. For phones on your network: --host 0.0.0.0"
        )
    lines.append(f"Rooms are kept in {'' if isinstance(store, Path) else 'Redis at '}{store}")
    lines.append(f"Players and past games are kept in {values.describe_archive(config.archive)}")
    if not read_runtime(config.runtime):
        lines.append(f"To offer play with no network, run this and start again: {install}")
    print(*lines, sep="\n", flush=True)
