"""Wrong answers that no usual mistake fits are explained from a trace, which `why` shows."""

import re

import pytest
from terminals import Session

from kit import ROOT, edited, grade, grade_source, interlab

UNEXPLAINED = ROOT / "tests/data/unexplained"


def why(folder, name, *options):
    return interlab("why", name, folder, "--seed", 1, *options)


def taps_in(text):
    """The rows of why's table, as (is marked, your weight, expected weight)."""
    rows = re.findall(r"^([* ]) \w+[(\[].*?\s(\S+) +(\S+) +(\S+)(?:  line \d+)?$", text, re.M)
    return [
        (mark == "*", *(0.0 if weight == "-" else float(weight) for weight in weights))
        for mark, _, *weights in rows
    ]


# Through the host, packed bytes, the texture unit, a gather, and a scratch buffer.
@pytest.mark.parametrize(
    "name",
    ["nearest_host", "bilinear_bytes", "texture_pgm", "texture_exact", "spline_warp"],
)
def test_the_traced_weights_of_a_right_answer_are_the_expected_ones(name):
    run = why(ROOT / "solutions", name)
    taps = taps_in(run.stdout)
    assert run.returncode == 0
    assert "which is right" in run.stdout
    assert taps
    heaviest = max(abs(expected) for _, _, expected in taps)
    for marked, yours, expected in taps:
        assert not marked
        assert yours == pytest.approx(expected, abs=heaviest / 50)


def test_a_failure_ends_with_why_and_why_shows_the_same_output():
    folder = UNEXPLAINED / "col-and-row-swapped-in-y"
    verdict = interlab("grade", folder, "--only", "nearest_2d", "--seed", 1).stdout.split("\n\n")[0]
    assert verdict.endswith(f"why nearest_2d {folder} --seed 1")
    assert "in round numbers" in verdict

    story = why(folder, "nearest_2d").stdout
    assert story.splitlines()[0] in verdict
    col, row = map(int, re.match(r"dst\((\d+), (\d+)\)", story).groups())
    assert f"thread ({col % 16}, {row % 16}) of block ({col // 16}, {row // 16})" in story
    assert f"// col = {col}\n" in story
    assert re.search(r">  18 +float y = .*\n +// y = ", story)
    assert sorted(taps_in(story)) == [(True, 0, 1), (True, 1, 0)]


def test_why_takes_another_output_and_refuses_one_that_is_not_there():
    folder = UNEXPLAINED / "col-and-row-swapped-in-y"
    assert why(folder, "nearest_2d", "--at", "3,5").stdout.startswith("dst(3, 5)")
    for place, words in [("999,0", "dst(63, 31)"), ("3;5", "COL,ROW"), ("-1,2", "COL,ROW")]:
        run = why(folder, "nearest_2d", f"--at={place}")
        assert (run.returncode, words in run.stderr) == (2, True)


def test_why_gives_the_verdict_when_nothing_ran():
    run = why(UNEXPLAINED / "no-break-space", "linear_1d")
    assert run.returncode == 1
    assert "(compile)" in run.stdout


KERNEL = """#include "interlab.h"
__global__ void kernel(const float *f, int n, const float *x, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= m)
        return;
    int k = (int)floorf(x[i] + 0.5f);
    int inside = min(max(k, 0), n - 1);
    y[i] = f[inside];
}
extern "C" void nearest_1d(const float *f, int n, const float *x, float *y, int m)
{
    kernel<<<(m + 255) / 256, 256>>>(f, n, x, y, m);
}
"""


@pytest.mark.parametrize(
    ("old", "new", "phrases"),
    [
        ("n - 1)", "n)", ["element 6 of f", "The index comes from inside = 6 (line 8), k = "]),
        ("y[i] =", "y[(i ^ 1) < m ? i ^ 1 : i] =", ["store them in the wrong places"]),
        ("i >= m", "i >= m - 1", ["ends without storing", "test is on line 5", "i = 1023"]),
        ("= f[inside]", "= f[inside] * f[inside]", ["not weighted sums", "line 9"]),
        ("= f[inside]", "= x[min(inside, m - 1)]", ["made from x, and no sample of f"]),
        (
            "= f[inside]",
            "= i % 64 > 59 ? 0 : f[inside]",
            ["No sample", "last 4 outputs of each run of 64"],
        ),
        ("= f[inside]", "= f[inside] / (k != 3)", ["begins on line 9, which divides by 0"]),
    ],
)
def test_each_kind_of_departure_is_told_alone(tmp_path, old, new, phrases):
    exercise = grade_source(tmp_path, "nearest_1d", edited(KERNEL, old, new))
    message = exercise["findings"][0]["message"]
    assert [phrase for phrase in phrases if phrase not in message] == [], message


def test_why_begins_with_a_failure_that_no_output_shows(tmp_path):
    source = edited(
        KERNEL, "    kernel<<<", "    kernel<<<1, 2000>>>(f, n, x, y, m);\n    kernel<<<"
    )
    (tmp_path / "nearest_1d.cu").write_text(source)
    text = why(tmp_path, "nearest_1d").stdout
    assert text.index("(launch)") < text.index("which is right")


def test_printing_is_that_of_the_thread_in_question(tmp_path):
    source = edited(KERNEL, "y[i] = f[inside];", 'y[i] = f[inside / 2]; printf("I am %d\\n", i);')
    (tmp_path / "nearest_1d.cu").write_text(source)
    text = interlab("grade", tmp_path, "--only", "nearest_1d", "--seed", 1).stdout
    index = int(re.search(r"y\[(\d+)\]", text).group(1))
    assert re.findall(r"I am (\d+)", text) == [str(index)]
    assert f"thread {index % 256} of block {index // 256} printed" in text


def test_an_instructors_own_exercise_is_explained(tmp_path):
    assert interlab("new", tmp_path / "mine").returncode == 0
    (path,) = (tmp_path / "mine").glob("solutions/**/*.cu")
    answers = tmp_path / "answers"
    answers.mkdir()
    (answers / path.name).write_text(edited(path.read_text(), "j <= radius", "j < radius"))
    (course,) = (tmp_path / "mine").glob("course.ini")
    (exercise,) = grade(answers, "--course", course)["exercises"]
    assert "Your code leaves out rows that count" in exercise["findings"][0]["message"]


def test_the_page_draws_the_taps_the_code_and_a_photograph():
    folder = UNEXPLAINED / "row-sum-not-reset"
    page = interlab("grade", folder, "--only", "bicubic_16", "--seed", 1, "--html", "-").stdout
    assert page.count('class="tap due"') == 16
    assert page.count('class="tap off"') >= 8
    assert 'class="likeliest' in page
    assert "The same mistake on a photograph" in page
    assert "{{" not in page


def test_watch_has_keys_for_a_hint_and_for_why(tmp_path):
    (tmp_path / "nearest_1d.cu").write_text(edited(KERNEL, "f[inside]", "f[inside / 2]"))
    with Session("watch", tmp_path, "--only", "nearest_1d", columns=100, keyboard=True) as watch:
        watch.expect("Keys: h hint, w why.")
        watch.press("h")
        watch.expect("Hint 1 of")
        watch.press("w")
        watch.expect("your weight")


def test_weights_from_a_table_of_constants_are_weights_along_the_one_axis_of_a_list(tmp_path):
    source = """#include "interlab.h"
        __constant__ float signs[2] = {1, -1};
        __global__ void kernel(const float *f, int n, const float *x, float *y, int m) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i >= m) return;
            int k = (int)floorf(x[i]);
            float t = x[i] - k, weights[2] = {1 - t, t}, sum = 0;
            for (int j = 0; j < 2; j++)
                sum += signs[j] * weights[j] * f[min(max(k + j, 0), n - 1)];
            y[i] = sum;
        }
        extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m) {
            kernel<<<(m + 255) / 256, 256>>>(f, n, x, y, m);
        }"""
    (finding,) = grade_source(tmp_path, "linear_1d", source)["findings"]
    assert "the second of your 2 weights is off" in finding["message"]
    assert "row" not in finding["message"]


def test_a_position_just_short_of_a_whole_one_is_not_rounded_to_it(tmp_path):
    source = """#include "interlab.h"
        __global__ void kernel(cudaTextureObject_t src, Image dst, Affine map) {
            int col = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
            if (col >= dst.width || row >= dst.height) return;
            float x = map.a * col + map.b * row + map.c, y = map.d * col + map.e * row + map.f;
            float s = x - floorf(x), t = y - floorf(y);
            float4 q = tex2Dgather<float4>(src, x + 0.5f, y + 0.5f);
            ((float *)((char *)dst.data + row * dst.pitch))[col] =
                (1 - t) * ((1 - s) * q.w + s * q.z) + t * ((1 - s) * q.x + s * q.y);
        }
        extern "C" void texture_exact(cudaTextureObject_t src, Image dst, Affine map) {
            dim3 blocks((dst.width + 31) / 32, (dst.height + 7) / 8);
            kernel<<<blocks, dim3(32, 8)>>>(src, dst, map);
        }"""
    finding = grade_source(tmp_path, "texture_exact", source, seed=11)["findings"][0]
    assert re.search(r", at \([^)]*\.99\d\d", finding["message"])
