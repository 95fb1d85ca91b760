"""A node with no archive, whose appends leave no marks: the baseline for the cost of a move.

python -m bench.archive.unarchived serve ...
"""

from collections.abc import Sequence
from typing import Any
from unittest.mock import patch

from hopstar_server.cli import main
from hopstar_server.node.archiving.pairing import Pairing
from hopstar_server.store.contract import Tip
from hopstar_server.store.redis.log import RedisLog
from hopstar_server.store.sqlite.store import _Log as SqliteLog


def _drop_marks(store_log: Any) -> None:
    append = store_log.append

    def unmarked(
        log: object, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int, mark: bool = False
    ) -> Any:
        return append(log, room, tip, entries, ttl_ms)

    patch.object(store_log, "append", unmarked).start()


if __name__ == "__main__":
    pair = Pairing.__init__
    patch.object(Pairing, "__init__", lambda self, store, *_: pair(self, store, None)).start()
    _drop_marks(RedisLog)
    _drop_marks(SqliteLog)
    main()
