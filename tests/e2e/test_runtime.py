"""The emulator's runtime: streams, textures, surfaces and the host's mistakes."""

import gzip
import re

import emulation
import pytest
from emulation import DATA, Machine

LEGAL = re.findall(r'"(legal_\w+)"', (DATA / "runtime_mistakes.cu").read_text())


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    return Machine(tmp_path_factory.mktemp("runtime"))


def printed(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize(
    ("line", "name", "finding", "words"), emulation.planted("runtime_mistakes.cu")
)
def test_a_mistake_is_named_on_its_line(machine, line, name, finding, words):
    result = machine.build("runtime_mistakes.cu", "--check")(name)
    assert result.stderr.startswith(f"runtime_mistakes.cu:{line}: {finding}: ")
    assert words in result.stderr
    assert result.stderr.count("\n") == 1
    assert result.returncode == (finding != "warning")


@pytest.mark.parametrize("name", LEGAL)
def test_what_is_legal_gives_no_finding(machine, name):
    assert printed(machine.build("runtime_mistakes.cu", "--check")(name)) == ""


def test_the_less_common_calls_answer_as_a_card_did(machine):
    emulation.check_runtime_answers(machine)


def test_surfaces_and_misfits_act_as_on_a_card(machine):
    emulation.check_surfaces(machine)


@pytest.mark.parametrize(
    ("record", "seed", "cases"), [("shaped_textures", 7, 210), ("cube_rounding", 164, 7)]
)
def test_recorded_fetches_from_layers_cubes_and_mipmaps(machine, record, seed, cases):
    card = gzip.decompress((DATA / f"{record}.txt.gz").read_bytes()).decode()
    ours = printed(machine.build("shaped_textures.cu")(seed, cases))
    assert emulation.texture_differences(card, ours) == []


def test_texture_references(machine):
    assert printed(machine.build("references.cu", "--check")()) == "offset 12, cudaSuccess\n"


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_a_grid_waits_for_all_its_blocks(machine, flags):
    assert printed(machine.build("cooperative.cu", *flags)()) == "320 of 320\n"
