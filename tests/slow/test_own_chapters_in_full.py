"""Chapters of one's own: all of `verify`'s checks, a class, and the exports."""

import shutil

import pytest
from classes import run_class, totals, write_tree
from exports import TARGETS, export
from own_chapters import (
    SOLUTION,
    TOLERANCE,
    change,
    chapter_from_guide,
    fixes,
    new_chapter,
    verify,
    without_large_cases,
)

from kit import ROOT, edited, interlab


@pytest.fixture
def ours(tmp_path):
    return without_large_cases(new_chapter(tmp_path / "our chapter"))


@pytest.mark.parametrize("name", ["lanczos", "perspective", "median_3x3"])
def test_the_guides_examples_are_ready_to_hand_out(tmp_path, name):
    run = verify(chapter_from_guide(tmp_path, name), seeds=3, mutants=4)
    assert (run.returncode, fixes(run)) == (0, []), run.stdout + run.stderr


def test_an_exercise_may_work_in_place_and_return_a_value(tmp_path):
    chapter = shutil.copytree(ROOT / "tests/data/chapters/binarize", tmp_path / "binarize")
    without_large_cases(chapter)
    assert interlab("starters", chapter).returncode == 0
    assert verify(chapter).returncode == 0
    change(chapter / "solutions/binarize.cu", "return result;", "return result + 1;")
    assert fixes(verify(chapter))[0] == "solution"


def test_verify_names_a_mutant_that_gets_through(ours):
    change(ours / "reference.c", TOLERANCE, "0.05 * e->magnitude")
    source = (ours / SOLUTION).read_text()
    # Only what is in the file itself is mutated, so this leaves two places.
    (ours / "solutions/rest.h").write_text(edited(source, "sum / (", "GAIN * sum / ("))
    (ours / SOLUTION).write_text('#ifndef STARTER\n#define GAIN 1.0f\n#include "rest.h"\n#endif\n')
    run = verify(ours, mutants=5)
    assert "mutants" in fixes(run)
    assert "box_blur.cu:2:14  1.0f to 1.01f  moves the outputs by 1%" in run.stdout


def test_a_class_is_graded_on_cases_that_are_made_once(ours, tmp_path):
    log = tmp_path / "calls"
    note = f'FILE *log = fopen("{log}", "a"); fputc(1, log); fclose(log);'
    change(ours / "reference.c", "make_cases(void)\n{", "make_cases(void)\n{" + note)
    right = (ours / SOLUTION).read_text()
    answers = {"ana": right, "bo": right + "\n", "cy": edited(right, " / (side * side)", "")}
    write_tree(tmp_path / "in", {f"{who}/box_blur.cu": text for who, text in answers.items()})
    run_class(tmp_path / "in", tmp_path / "out", "--course", ours / "course.ini")
    assert totals(tmp_path / "out") == {"ana": "10", "bo": "10", "cy": "0"}
    assert "<code>not-divided</code> 1" in (tmp_path / "out/index.html").read_text()
    assert len(log.read_bytes()) == 2  # once for the small cases, and once for the large


@pytest.mark.parametrize("target", TARGETS)
def test_an_export_has_the_reference_and_not_the_solution(ours, tmp_path, target):
    out = tmp_path / ("out.zip" if target == "gradescope" else "out")
    files = export(target, out, "--course", ours / "course.ini")
    assert (ours / "reference.c").read_bytes() in files.values()
    assert not [name for name, text in files.items() if b"sum / (side * side)" in text]
