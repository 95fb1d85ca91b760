import os
import subprocess
import sys
from itertools import product
from random import Random

import pytest

from hopstar_engine.bots import is_compiled, levels, ranks, warm_up
from hopstar_engine.diamond.master import weights
from hopstar_engine.diamond.options import read_options

KERNEL = "from hopstar_engine.diamond.master.compiling import kernel\n"
INNER = KERNEL + "@kernel\ndef inner() -> int:\n    return {}\n"
OUTER = KERNEL + "from inner import inner\n@kernel\ndef outer() -> int:\n    return inner() + 1\n"
ASK = "from outer import outer; print(outer(), sum(outer.stats.cache_hits.values()))"


def python(code, folder=None, **environment):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, cwd=folder, env=kept | environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().split()


@pytest.fixture
def kernels(tmp_path):
    (tmp_path / "inner.py").write_text(INNER.format(1))
    (tmp_path / "outer.py").write_text(OUTER)
    return tmp_path


def test_nothing_but_a_compiled_level_loads_numba():
    code = """
import sys
from hopstar_engine import bots, coach, new_game
for level in bots.levels("diamond") + bots.ranks("diamond"):
    state = new_game("diamond", {"preset": "ten", "players": 1})
    while state.turn is not None and not bots.is_compiled("diamond", level):
        state = state.play(bots.choose_move(state, level, seed=1))
print(coach.can_review("diamond"), "numba" in sys.modules, "numpy" in sys.modules)
"""
    assert python(code) == ["True", "False", "False"]


def test_just_the_master_and_the_upper_ranks_need_warming_up():
    assert [level for level in levels("diamond") if is_compiled("diamond", level)] == ["master"]
    compiled = tuple(rank for rank in ranks("diamond") if is_compiled("diamond", rank))
    assert compiled == ranks("diamond")[ranks("diamond").index("9kyu") :]
    warm_up()
    assert sys.modules["hopstar_engine.diamond.master.search"].search.signatures


def test_the_cache_is_used_until_a_called_file_changes(kernels):
    assert python(ASK, kernels) == ["2", "0"]
    assert python(ASK, kernels) == ["2", "1"]
    (kernels / "inner.py").write_text(INNER.format(5))
    assert python(ASK, kernels) == ["6", "0"]


def zero_the_machine_code(data):
    """A lost disk block. The file still unpickles, so Numba would run what is left."""
    start = data.find(b"\x7fELF") + 64
    return data[:start] + bytes(256) + data[start + 256 :]


DAMAGE = {
    "empty_index": (".nbi", lambda data: b""),
    "cut_index": (".nbi", lambda data: data[: len(data) // 2]),
    "garbage_index": (".nbi", lambda data: Random(0).randbytes(len(data))),
    "empty_data": (".nbc", lambda data: b""),
    "cut_data": (".nbc", lambda data: data[: len(data) // 2]),
    "garbage_data": (".nbc", lambda data: Random(0).randbytes(len(data))),
    "zeroed_code": (".nbc", zero_the_machine_code),
    "empty_checksum": (".crc", lambda data: b""),
    "garbage_checksum": (".crc", lambda data: b"\xff\xfe"),
}


@pytest.mark.slow
def test_a_damaged_cache_file_is_compiled_again_and_mended(tmp_path):
    names = [*DAMAGE, "unharmed"]
    sources = (f"@kernel\ndef {name}() -> int:\n    return 7\n" for name in names)
    (tmp_path / "many.py").write_text(KERNEL + "".join(sources))
    ask = f"""
import many
for name in {names}:
    kernel = getattr(many, name)
    assert kernel() == 7
    if not kernel.stats.cache_hits:
        print(name)
"""
    assert python(ask, tmp_path) == names
    for name, (suffix, damage) in DAMAGE.items():
        (path,) = tmp_path.rglob(f"*.{name}*{suffix}")
        path.write_bytes(damage(path.read_bytes()))
    assert python(ask, tmp_path) == list(DAMAGE)
    assert python(ask, tmp_path) == []


def test_kernels_compile_where_no_cache_can_be_written(kernels):
    # A file where a folder should be stops even the superuser.
    blocked = kernels / "__pycache__"
    blocked.touch()
    assert python(ASK, kernels, XDG_CACHE_HOME=str(blocked), HOME=str(blocked)) == ["2", "0"]
    assert not list(kernels.rglob("*.nbi"))


def test_every_army_has_its_networks_and_all_fit_in_two_megabytes():
    for board, camp, king in product(("large", "small"), ("wide", "tip"), (True, False)):
        setup = read_options({"board": board, "camp": camp, "king": king, "players": 3})
        assert weights.for_playing(setup) is not weights.for_racing(setup)
    assert sum(path.stat().st_size for path in weights.FOLDER.iterdir()) < 2_000_000
