"""Each fuzzer's seeds, and every input that once broke its parser."""

import subprocess

import pytest

from kit import BUILD, ROOT

FUZZERS = sorted(path.stem.partition("_")[2] for path in ROOT.glob("tests/fuzz/fuzz_*.c"))


@pytest.mark.parametrize("name", FUZZERS)
def test_the_corpus_breaks_no_promise(name):
    inputs = sorted((ROOT / "tests/fuzz/corpus" / name).iterdir())
    assert inputs
    command = [BUILD / f"tests/fuzz/replay_{name}", *inputs]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    assert run.returncode == 0, run.stderr[-2000:]
