"""Answers that run on are stopped by their work, and slow ones that can earn a mark are not."""

import re

import pytest
from styles import WASTEFUL, check_style

from kit import edited, finding_ids, grade, grade_source, solution

ANSWER = """#include "interlab.h"

__global__ void kernel(const float *f, int n, const float *x, float *y, int m)
{
    int first = blockIdx.x * blockDim.x + threadIdx.x, stride = blockDim.x * gridDim.x;
    for (int i = first; i < m; i += stride) {
        float p = x[i];
        y[i] = f[min(max((int)floorf(p + 0.5f), 0), n - 1)];
    }
}

extern "C" void nearest_1d(const float *f, int n, const float *x, float *y, int m)
{
    kernel<<<(m + 255) / 256, 256>>>(f, n, x, y, m);
}
"""
LOOP_LINE, READ_LINE, LAUNCH_LINE = 6, 7, 14
LOOP = "for (int i = first; i < m; i += stride)"
GRID = "(m + 255) / 256"

# Too long for the counted case's first allowance, and short on the other cases.
DAWDLES = "float p = x[i]; for (int k = 0; m == 65536 && k < 400; k++) p = fminf(p, x[i]);"


def grade_with(folder, *changes):
    source = ANSWER
    for old, new in changes:
        source = edited(source, old, new)
    return grade_source(folder, "nearest_1d", source)


def grade_with_most_loads(folder, source, limit):
    (folder / "nearest_1d.cu").write_text(source)
    course = folder / "course.ini"
    course.write_text(f"[course]\nexercises = nearest_1d\n[nearest_1d]\nmax_loads = {limit}\n")
    (entry,) = grade(folder, "--course", course)["exercises"]
    return entry


@pytest.mark.parametrize("style", WASTEFUL)
def test_a_wasteful_answer_passes(tmp_path, style):
    check_style(tmp_path, style)


def test_a_loop_that_counts_forever_is_named_and_not_the_one_inside_it(tmp_path):
    entry = grade_with(
        tmp_path,
        (LOOP, "for (long long i = first, pass = 0; i < m; pass++)"),
        ("float p = x[i];", "float p = pass; for (int k = 0; k < 9; k++) p = x[i];"),
    )
    (finding,) = entry["findings"]
    assert (finding["id"], finding["line"]) == ("timeout", LOOP_LINE)
    assert "passes through loops" in finding["message"]


def test_work_that_grows_on_a_large_case_is_stopped(tmp_path):
    slow = "float p = x[i]; for (int k = 65536; k < i; k++) p = x[i];"
    entry = grade_with(tmp_path, ("float p = x[i];", slow))
    (finding,) = entry["findings"]
    assert (finding["id"], finding["line"]) == ("timeout", READ_LINE)
    assert "as on the smaller cases" in finding["message"]


def test_a_wait_that_only_a_large_case_has_is_stopped(tmp_path):
    waits = "volatile const float *at = x; while (m > 100000 && *at < 1e30f); float p = x[i];"
    (finding,) = grade_with(tmp_path, ("float p = x[i];", waits))["findings"]
    assert (finding["id"], finding["line"]) == ("timeout", READ_LINE)
    assert "ran on too long" in finding["message"]


def test_host_code_that_runs_on_only_in_a_large_case_is_stopped(tmp_path):
    loop = "for (unsigned short k = 0; k < m / 2; k++); kernel<<<"
    (finding,) = grade_with(tmp_path, ("kernel<<<", loop))["findings"]
    assert (finding["id"], finding["line"]) == ("timeout", LAUNCH_LINE)


@pytest.mark.parametrize(("shift", "score", "ids"), [("0", 10, []), ("0.5f", 0, ["timeout"])])
def test_a_long_case_is_waited_for_only_after_right_values(tmp_path, shift, score, ids):
    dawdles = f"""x += {shift};
    for (int k = 0; src.width == 512 && dst.width < 256 && k < 24000; k++) {{
        float4 four = *(const float4 *)src.data;
        y += 0 * four.x;
    }}
    row_of(dst, row)[col] ="""
    source = edited(solution("bilinear"), "row_of(dst, row)[col] =", dawdles)
    entry = grade_source(tmp_path, "bilinear", source)
    assert (entry["score"], finding_ids(entry)[:1]) == (score, ids)


def test_counting_ends_once_a_work_limit_is_broken(tmp_path):
    entry = grade_with(tmp_path, ("i += stride", "i++"))
    assert (entry["score"], finding_ids(entry)) == (0, ["work-limit"])
    assert "yours at least" in entry["findings"][0]["message"]
    assert not entry.get("counts")


def test_counting_ends_once_every_group_has_failed(tmp_path):
    entry = grade_with(tmp_path, ("float p = x[i];", DAWDLES), ("p + 0.5f", "p + 1.5f"))
    assert entry["score"] == 0 and "timeout" not in finding_ids(entry)
    assert not entry.get("counts")
    assert entry["findings"][0]["suspects"][0]["line"] == READ_LINE + 1


@pytest.mark.parametrize(("rounding", "score"), [("floorf(p + 0.5f)", 10), ("rintf(p)", 3)])
def test_counting_goes_on_while_a_mark_is_left(tmp_path, rounding, score):
    entry = grade_with(tmp_path, ("float p = x[i];", DAWDLES), ("floorf(p + 0.5f)", rounding))
    assert entry["score"] == score and entry["counts"]


def test_counting_goes_on_past_a_work_limit_that_is_softened(tmp_path):
    (tmp_path / "nearest_1d.cu").write_text(edited(ANSWER, "float p = x[i];", DAWDLES))
    course = tmp_path / "course.ini"
    course.write_text(
        "[course]\nexercises = nearest_1d\n[nearest_1d]\nmax_loads = 3\n[costs]\nwork-limit = 50%\n"
    )
    (entry,) = grade(tmp_path, "--course", course)["exercises"]
    assert (entry["score"], finding_ids(entry)) == (5, ["work-limit"])
    assert entry["counts"]


def test_counting_ends_soon_after_a_limit_that_is_broken_late(tmp_path):
    dawdles = edited(DAWDLES, "k < 400", "k < 9000")
    entry = grade_with_most_loads(tmp_path, edited(ANSWER, "float p = x[i];", dawdles), 500)
    assert finding_ids(entry) == ["work-limit"]
    assert 500 < float(re.search(r"at least ([\d.]+)", entry["findings"][0]["message"])[1]) < 1000


@pytest.mark.parametrize(
    ("sizes", "case"), [("m > 2000000", "that is timed"), ("m > 65536 && m < 2000000", "The case")]
)
def test_a_slow_answer_is_not_waited_for_if_a_later_launch_would_fail(tmp_path, sizes, case):
    grid = f"dim3({GRID}, {sizes} ? 70000 : 1)"
    entry = grade_with(tmp_path, ("float p = x[i];", DAWDLES), (GRID, grid))
    (finding,) = entry["findings"]
    assert (entry["score"], finding["id"], finding["line"]) == (0, "launch", LAUNCH_LINE)
    assert case in finding["message"] and not entry.get("counts")


@pytest.mark.parametrize(("limit", "score", "ids"), [(50, 0, ["work-limit"]), (99999, 10, [])])
def test_many_slow_cases_are_waited_for_only_within_the_work_limits(tmp_path, limit, score, ids):
    dawdles = f"{DAWDLES} for (int k = 0; m > 999 && m < 2000 && k < 30000; k++) p = x[i];"
    entry = grade_with_most_loads(tmp_path, edited(ANSWER, "float p = x[i];", dawdles), limit)
    assert (entry["score"], finding_ids(entry)) == (score, ids)


@pytest.mark.parametrize("when", ["m != 65536", "m == 65536"])
def test_a_run_that_goes_on_keeps_what_was_found_before_and_after(tmp_path, when):
    leak = f"void *kept; if ({when}) cudaMalloc(&kept, 4); kernel<<<"
    entry = grade_with(tmp_path, ("float p = x[i];", DAWDLES), ("kernel<<<", leak))
    assert (entry["score"], finding_ids(entry)) == (10, ["leak"]) and entry["counts"]


@pytest.mark.parametrize(("passes", "is_traced"), [(0, True), (300, False)])
def test_a_large_case_is_replayed_only_if_it_was_quick(tmp_path, passes, is_traced):
    wrong = f"for (int k = 0; m >= 65536 && k < {passes}; k++) p = x[i]; p += i > 999999;"
    entry = grade_with(tmp_path, ("float p = x[i];", f"float p = x[i]; {wrong}"))
    (finding,) = entry["findings"]
    assert (entry["score"], finding["id"]) == (7, "wrong-values")
    assert finding["message"].startswith("Your values are wrong.") != is_traced


# In all but the first, idle blocks come before or between those that work.
@pytest.mark.parametrize(
    "first",
    [
        "blockIdx.x * blockDim.x",
        "(gridDim.x - 1 - blockIdx.x) * blockDim.x",
        "(blockIdx.x % 2 ? m : blockIdx.x / 2 * blockDim.x)",
        "(blockIdx.x < 3 ? m : (blockIdx.x - 3) * blockDim.x)",
        "(blockIdx.x < 3 ? m : (blockIdx.x - 3 + (1 << 24)) * blockDim.x)",
        "min(m, (int)((gridDim.x - 1 - blockIdx.x) * blockDim.x))",
        "max(3 - (int)blockIdx.x, 0) * m + max((int)blockIdx.x - 3, 0) * blockDim.x",
    ],
)
def test_only_idle_blocks_are_skipped(tmp_path, first):
    entry = grade_with(tmp_path, ("blockIdx.x * blockDim.x", first), (GRID, "m / 128 + 9"))
    assert (entry["score"], entry["findings"]) == (10, [])


def test_a_grid_that_counts_threads_is_named_when_it_breaks_a_work_limit(tmp_path):
    source = edited(edited(ANSWER, GRID, "m"), "float p = x[i];", "float p = x[i] + 0 * early;")
    source = edited(source, "    for (", "    float early = x[first % m]; for (")
    entry = grade_with_most_loads(tmp_path, source, 9)
    (finding,) = entry["findings"]
    assert "You launch 256 threads for each output" in finding["message"]
    assert finding["suspects"][0]["line"] == LAUNCH_LINE


def test_blocks_that_are_skipped_count_as_idle(tmp_path):
    (finding,) = grade_with(tmp_path, (GRID, "1 << 20"))["findings"]
    assert (finding["id"], finding["line"]) == ("timeout", LAUNCH_LINE)
    assert "nothing to do" in finding["message"]
