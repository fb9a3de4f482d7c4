"""The speed solutions' paths for large pictures, which the grader's cases are too small to take,
and the GPU benchmark on a machine without a GPU."""

import shutil
import subprocess

import pytest

from kit import ROOT, edited, finding_ids, grade_source, solution


@pytest.mark.parametrize("name", ["bilinear_fast", "bicubic_tiled", "spline_warp"])
def test_large_tiles_pass_the_emulators_checks(name, tmp_path):
    always_large = edited(solution(name), "1024 * 1024", "0")
    result = grade_source(tmp_path, name, always_large)
    assert (result["status"], finding_ids(result)) == ("passed", [])


@pytest.mark.skipif(bool(shutil.which("nvidia-smi")), reason="this machine may have a GPU")
def test_the_benchmark_says_why_it_skips():
    command = ["make", "-C", ROOT, "bench-kernels"]
    assert "skipped, since this machine has no NVIDIA GPU" in subprocess.check_output(
        command, text=True
    )
