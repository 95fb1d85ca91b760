"""`hopstar admin`, and the routes of the operator's page."""

import asyncio
import json
import subprocess
import sys

from tests.support.fetching import fetch
from tests.support.server import environment


def run_admin(*arguments):
    command = [sys.executable, "-m", "hopstar_server", "admin", *map(str, arguments)]
    return subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=60)


def new_secret(*places):
    done = run_admin("secret", *places)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip().rpartition("/")[2]


class Desk:
    def __init__(self, server, secret):
        self.server = server
        self.secret = secret

    async def post(self, route, headers=None, /, **fields):
        headers = {"Authorization": f"Bearer {self.secret}", **(headers or {})}
        path, body = f"/operator/{route}", json.dumps(fields, ensure_ascii=False).encode()
        return await asyncio.to_thread(fetch, self.server.port, path, "POST", body, **headers)

    async def ok(self, route, /, **fields):
        page = await self.post(route, **fields)
        assert page.status == 200, page.body
        return json.loads(page.body)

    async def refused(self, route, /, **fields):
        page = await self.post(route, **fields)
        assert page.status != 200
        return json.loads(page.body)

    async def latest_report(self):
        return (await self.ok("reports"))["items"][0]
