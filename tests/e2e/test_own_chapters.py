"""Chapters that bring their own reference: `new`, `verify`, the guide, and what they then get."""

import json
import shutil

import pytest
from classes import write_tree
from exports import export
from own_chapters import (
    SOLUTION,
    TOLERANCE,
    change,
    chapter_from_guide,
    fixes,
    grade_answer,
    new_chapter,
    verify,
    without_large_cases,
)
from terminals import Session

from kit import ROOT, edited, finding_ids, grade, interlab

SIXTH_SMALLEST = "return min(min(values[5], values[6]), min(values[7], values[8]));"


@pytest.fixture
def ours(tmp_path):
    return without_large_cases(new_chapter(tmp_path / "our chapter"))


def test_a_new_chapter_is_ready_as_it_is(tmp_path):
    run = verify(without_large_cases(new_chapter(tmp_path / "a/b", "--name", "soften")), mutants=1)
    assert (run.returncode, fixes(run)) == (0, []), run.stdout + run.stderr
    assert all(f"ok   {x}" in run.stdout for x in ("solution", "starter", "tolerance", "mutants"))
    assert "TODO" in (tmp_path / "a/b/soften.cu").read_text()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ([], "already holds mine.txt"),
        (["--name", "Box Blur"], "must suit a C function"),
        (["--name", "bilinear"], "2-linear already has"),
    ],
)
def test_new_refuses_and_changes_nothing(tmp_path, options, reason):
    (tmp_path / "mine.txt").write_text("precious")
    run = interlab("new", tmp_path, *options)
    assert run.returncode == 2 and reason in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("lanczos", "weight[i] /= sum;", ";", "unnormalized"),
        ("perspective", "]) / w;", "]);", "no-division"),
        ("median_3x3", "return values[4];", SIXTH_SMALLEST, "wrong-rank"),
    ],
)
def test_the_guides_examples_pass_and_name_their_mistakes(tmp_path, name, old, new, cause):
    chapter = without_large_cases(chapter_from_guide(tmp_path, name))
    right = (chapter / f"solutions/{name}.cu").read_text()
    entry = grade_answer(chapter, name, right)
    assert (entry["score"], entry["findings"]) == (10, [])
    assert finding_ids(grade_answer(chapter, name, edited(right, old, new))) == [cause]


@pytest.mark.parametrize(
    ("file", "old", "new", "subjects", "words"),
    [
        ("reference.c", TOLERANCE, "0.02", ["tolerance"], "too loose"),
        ("reference.c", TOLERANCE, "0", ["solution"], "fails with --seed 1"),
        (SOLUTION, "row_of(dst, row)[col] = 0.0f;", "oops", ["starter"], "does not build"),
        (SOLUTION, "#ifdef STARTER", "#ifdef STARTER\n#endif\n#if 0", ["starter"], "passes as"),
        ("manifest.ini", "time_limit = 100", "time_limit = 90", ["starter"], "out of date"),
    ],
    ids=["loose", "tight", "broken starter", "whole starter", "stale starter"],
)
def test_verify_says_what_to_fix(ours, file, old, new, subjects, words):
    change(ours / file, old, new)
    if file == SOLUTION and "#if 0" in new:
        change(ours / file, "#ifndef STARTER", "#if 1")
    run = verify(ours)
    assert (run.returncode, fixes(run)) == (1, subjects), run.stdout + run.stderr
    assert words in run.stdout


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("int side =", "int side side =", "does not build"),
        ("int side =", "*(volatile int *)0 = 1; int side =", "crashed"),
        ("clamp(x, src->layout.width)", "x", "column -1, row 0, channel 0 is outside 'src'"),
        (TOLERANCE, "NAN", "must be finite"),
        ('{"box_blur",', '{"other",', 'no entry named "box_blur"'),
        ("GROUP_EDGES", "GROUP_SIZES", "no new_case in the group 'edges'"),
        ('add_picture(c, "dst"', 'add_picture(c, "out"', "no buffer named 'dst'"),
    ],
)
def test_a_broken_reference_is_its_authors_error_and_nobodys_zero(ours, old, new, words):
    change(ours / "reference.c", old, new)
    run = interlab("grade", ours / "solutions", "--course", ours / "course.ini", "--json", "-")
    (entry,) = json.loads(run.stdout)["exercises"]
    assert (run.returncode, entry["status"], finding_ids(entry)) == (3, "error", ["grader-fault"])
    assert words in entry["findings"][0]["message"]
    assert "interlab: " not in run.stderr, "nothing else is blamed"


def test_a_private_folder_of_the_first_release_works_unchanged(tmp_path):
    own = shutil.copytree(ROOT / "tests/data/released/own", tmp_path / "own")
    assert interlab("starters", own / "private", "--check").returncode == 0
    result = grade(own / "private/solutions", "--course", own / "quiz.ini")
    assert (result["score"], result["max_score"]) == (10, 10)
    export("student", tmp_path / "kit", "--course", own / "quiz.ini")


def test_watch_follows_an_edit_of_the_reference(ours, tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    answer = work / "box_blur.cu"
    shutil.copy(ours / SOLUTION, answer)
    course = ours / "course.ini"
    with Session("watch", work, "--course", course, "--backend", "cpu") as watch:
        watch.expect("1 of 1 passed")
        change(ours / "reference.c", "e->tolerance =", "e->value += 1;\n    e->tolerance =")
        with answer.open("a") as file:
            file.write("// saved again\n")
        watch.expect("0 of 1 passed")


def test_an_answer_graded_without_its_course_file_is_pointed_out(tmp_path):
    answers = write_tree(tmp_path, {"median_3x3.cu": "// Mine.\n"})
    assert "add --course" in " ".join(interlab("grade", answers).stdout.split())
    write_tree(answers, {"nearest_1d.cu": "// The kit's.\n"})
    assert "--course" not in interlab("grade", answers).stdout


def test_why_says_when_it_leaves_out_passes_of_a_loop(tmp_path):
    chapter = chapter_from_guide(tmp_path, "median_3x3")
    options = ["--course", chapter / "course.ini", "--at", "5,5"]
    run = interlab("why", "median_3x3", chapter / "solutions", *options)
    assert "that led to this output)" in run.stdout, run.stdout
