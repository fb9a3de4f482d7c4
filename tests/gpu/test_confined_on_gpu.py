"""Confinement with a real card: the same marks, and the same guards."""

import json

import pytest
from confining import MECHANISMS, offered

from kit import ROOT, interlab, solution

NAMES = ["nearest_host", "nearest_fast", "texture_1d", "tricubic"]


@pytest.fixture(params=MECHANISMS)
def mechanism(request):
    if not offered(request.param):
        pytest.skip(f"this machine does not offer {request.param}")
    return request.param


def autograde(folder, mechanism, names):
    options = ["--backend", "gpu", "--confine", mechanism, "--only", ",".join(names), "--seed", 1]
    run = interlab("autograde", "gradescope", folder, *options)
    if "cannot use a GPU" in run.stderr:
        pytest.skip(run.stderr)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_solutions_pass_and_are_timed(tmp_path, mechanism):
    for name in NAMES:
        (tmp_path / f"{name}.cu").write_text(solution(name))
    results = autograde(tmp_path, mechanism, NAMES)
    assert [test["status"] for test in results["tests"]] == ["passed"] * len(NAMES), results
    (entry,) = results["leaderboard"]
    assert entry["name"] == "nearest_fast"
    assert entry["value"] > 0
    print(mechanism, entry)


def test_nvcc_cannot_include_the_solution(tmp_path, mechanism):
    """The emulator's compiler is given a right answer, so that it is nvcc that trespasses."""
    stolen = f'#include "{ROOT}/solutions/1-nearest/nearest_1d.cu"\n'
    source = f"#ifdef __NVCC__\n{stolen}#else\n{solution('nearest_1d')}#endif\n"
    (tmp_path / "nearest_1d.cu").write_text(source)
    assert autograde(tmp_path, mechanism, ["nearest_1d"])["score"] == 0
    assert autograde(tmp_path, "none", ["nearest_1d"])["score"] > 0
