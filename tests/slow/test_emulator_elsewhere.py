"""The emulator's tests with clang++, and on AArch64 under qemu-user."""

import shutil
import subprocess

import emulation
import pytest
from emulation import Machine

from kit import ROOT, grade

CROSS = "aarch64-linux-gnu-"


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


@pytest.fixture(scope="module", params=["clang", "aarch64"])
def machine(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "clang":
        require("clang++")
        return Machine(folder, {"CXX": "clang++"})
    require(f"{CROSS}g++", "qemu-aarch64")
    runtime = folder / "build/libemulator.a"
    tools = [f"CC={CROSS}gcc", f"AR={CROSS}ar", f"BUILD={runtime.parent}"]
    subprocess.run(["make", "-s", "-C", ROOT, *tools, runtime], check=True)
    return Machine(
        folder,
        {"CXX": f"{CROSS}g++"},
        link=[f"{CROSS}g++", runtime, "-pthread"],
        runner=["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
    )


def test_mistakes(machine):
    emulation.check_mistakes(machine)


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_features(machine, flags):
    emulation.check_features(machine, *flags)


def test_runtime_errors(machine):
    emulation.check_runtime_errors(machine)


def test_recorded_fetches(machine):
    emulation.check_recorded_fetches(machine)


def test_counts(machine):
    emulation.check_counts(machine)


def test_the_solutions_get_full_marks_with_clang():
    require("clang++")
    result = grade(ROOT / "solutions", env={"CXX": "clang++"})
    assert result["score"] == result["max_score"]
