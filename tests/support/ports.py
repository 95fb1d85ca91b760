"""Loopback ports that stay free while their server restarts."""

import random
import socket

HOST = "127.0.0.1"

# Below the range that the system gives to outgoing connections, and so are the ports 10,000
# higher that Redis Cluster takes for its bus.
_PORTS = range(10_000, 20_000)
_claims: list[socket.socket] = []


def free_port() -> int:
    """A TCP port that no other call will return, in any process, while this one lives."""
    for port in random.SystemRandom().sample(_PORTS, 200):
        # The UDP port of the same number is the claim: it leaves TCP free and dies with us.
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind((HOST, port))
            with socket.socket() as trial:
                trial.bind((HOST, port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise OSError(f"No free port was found from {_PORTS.start} to {_PORTS.stop}.")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
