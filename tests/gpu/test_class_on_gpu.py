"""A small class on a real card, confined."""

from classes import grades, result, run_class, write_tree

from kit import ROOT, interlab, solution

FAST = "nearest_fast"
DEFAULT_CARD = "NVIDIA H100 80GB HBM3"


def test_speed_points_are_given_once_the_card_is_calibrated(tmp_path):
    slow = (ROOT / f"chapters/1-nearest/{FAST}.cu").read_text() + "// Not yet tuned.\n"
    files = {
        f"ana/{FAST}.cu": solution(FAST),
        f"bo/{FAST}.cu": solution(FAST),
        f"cy/{FAST}.cu": slow,
    }
    submissions, out = write_tree(tmp_path / "in", files), tmp_path / "out"
    limits = write_tree(tmp_path, {"limits.ini": "[limits]\nformat = 1\n"}) / "limits.ini"

    def grade_on(backend):
        course = tmp_path / "course.ini"
        course.write_text(f"[course]\nexercises = {FAST}\nlimits = limits.ini\n")
        return run_class(submissions, out, "--course", course, "--backend", backend)

    grade_on("cpu")
    assert grades(out)["ana"]["speed"] == "pending"
    assert "confined by" in grade_on("gpu").stdout
    if result(out, "ana")["card"] != DEFAULT_CARD:
        assert grades(out)["ana"]["speed"] == "pending"
        assert interlab("calibrate", "--only", FAST, "--out", limits).returncode == 0
        grade_on("gpu")

    rows = grades(out)
    assert [(rows[name]["speed"], rows[name]["total"]) for name in ("ana", "bo")] == [
        ("5", "15")
    ] * 2
    assert rows["cy"]["speed"] == "0"
    assert result(out, "ana")["card"] in (out / "index.html").read_text()

    # Going on with the class on a machine without a card keeps the points.
    course = tmp_path / "course.ini"
    run = run_class(submissions, out, "--course", course, env={"CUDA_VISIBLE_DEVICES": ""})
    assert ", 0 to grade" in run.stdout
    assert grades(out) == rows
