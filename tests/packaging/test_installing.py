"""Installs into empty environments. Dependencies are borrowed, so that nothing is downloaded."""

import http.client
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from contextlib import closing
from urllib.parse import urljoin

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hopstar_client import Client
from tests.support.paths import ROOT
from tests.support.server import ServerProcess

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist of the checkout, unpacked, and the wheel built from that."""
    folder = tmp_path_factory.mktemp("built")
    build = sys.executable, "-m", "hatchling", "build", "--directory", folder, "--target"
    run(*build, "sdist", cwd=ROOT)
    run("tar", "-xf", next(folder.glob("*.tar.gz")), cwd=folder)
    source = next(folder.glob("*/pyproject.toml")).parent
    run(*build, "wheel", cwd=source)
    return source, next(folder.glob("*.whl"))


def as_repository(source, folder):
    shutil.copytree(source, folder)
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "All", cwd=folder)
    return f"git+{folder.as_uri()}"


def install(target, home):
    venv.create(home, symlinks=True)
    # A path named in a .pth file has its own .pth files ignored, so the checkout stays out.
    site = next(home.glob("lib/*/site-packages"))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"
    run(home / "bin" / "python", "-m", "pip", "install", *offline, target, cwd=home)
    where = "import hopstar_server; print(hopstar_server.__file__)"
    assert str(site) in run(home / "bin" / "python", "-c", where, cwd=home)
    return home / "bin" / "hopstar"


def fetch(node, path):
    with closing(http.client.HTTPConnection("127.0.0.1", node.port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read().decode()


@pytest.mark.parametrize("way", ["wheel", "git"])
async def test_an_installed_hopstar_serves_its_page_and_a_game(built, tmp_path, way):
    source, wheel = built
    target = wheel if way == "wheel" else as_repository(source, tmp_path / "repository")
    node = ServerProcess("--data", tmp_path / "data")
    node.command[: node.command.index("serve")] = [install(target, tmp_path / "venv")]
    with node:
        scripts = re.findall(r'<script[^>]* src="([^"]+)"', fetch(node, "/"))
        assert scripts
        assert all(fetch(node, urljoin("/", script)) for script in scripts)
        async with Client(node.url) as client:
            room = await client.create("diamond", ["cpu:easy", "me"], cpu_pace_ms=0)
            await room.wait_for(lambda: room.my_turn)


def test_the_wheel_has_every_file_of_the_packages_and_nothing_else(built):
    source, wheel = built
    expected = {
        path.relative_to((source / package).parent).as_posix()
        for package in PACKAGES
        for path in (source / package).rglob("*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_sdist_has_nothing_that_tools_leave_behind(built):
    source, _ = built
    parts = {part for path in source.rglob("*") for part in path.relative_to(source).parts}
    junk = {".venv", ".tools", ".git", ".env", ".hypothesis", "node_modules", "__pycache__"}
    assert not parts & junk
    assert not [part for part in parts if part.endswith(("_cache", ".pyc", ".sqlite", ".rdb"))]


@pytest.mark.parametrize(
    ("name", "extras"), [("run", ["terminal"]), ("test", ["terminal", "test"])]
)
def test_the_pins_are_exact_and_satisfy_the_project(name, extras):
    lines = (ROOT / "requirements" / f"{name}.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(str(pin.specifier).startswith("==") and not pin.url for pin in pins)
    versions = {canonicalize_name(pin.name): str(pin.specifier)[2:] for pin in pins}
    project = PROJECT["project"]
    optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
    for wanted in map(Requirement, [*project["dependencies"], *optional]):
        version = versions.get(canonicalize_name(wanted.name))
        assert version, f"{wanted} is not pinned; run scripts/pin"
        assert version in wanted.specifier, f"{wanted} is pinned to {version}; run scripts/pin"
