"""The emulator against what a card did, and against planted mistakes."""

import gzip

import emulation
import instructions
import pytest
from emulation import DATA, Machine


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    return Machine(tmp_path_factory.mktemp("emulator"))


def test_each_mistake_is_named_on_its_line(machine):
    emulation.check_mistakes(machine)


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_device_code_prints_what_a_card_printed(machine, flags):
    emulation.check_features(machine, *flags)


def test_the_runtime_answers_as_a_card_did(machine):
    emulation.check_runtime_errors(machine)


def test_every_instruction_gives_what_a_card_gave(machine):
    instructions.check_recording(machine, DATA / "instructions.json.gz")


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_threads_that_wait_for_each_other_all_end(machine, flags):
    emulation.check_scheduling(machine, *flags)


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_ops_that_run_as_one_give_what_the_host_does(machine, flags):
    result = machine.build("shortcuts.cu", *flags)()
    assert (result.returncode, result.stderr, result.stdout) == (0, "", "0 wrong\n")


def test_recorded_fetches(machine):
    emulation.check_recorded_fetches(machine)


def test_recorded_fetches_of_every_format(machine):
    card = gzip.decompress((DATA / "random_textures.txt.gz").read_bytes()).decode()
    ours = machine.build("random_textures.cu", "--check")(7, 140)
    assert (ours.returncode, ours.stderr) == (0, "")
    assert emulation.texture_differences(card, ours.stdout) == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_texture_properties(machine, seed):
    result = machine.build("texture_properties.cu", "--check")(seed)
    assert (result.returncode, result.stderr, result.stdout) == (0, "", "200 textures\n")


def test_counts_are_those_that_nsight_compute_measured(machine):
    emulation.check_counts(machine)
