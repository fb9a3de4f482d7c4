"""A private chapter with its own reference: in a student kit, in a bundle and in a class."""

import json
import shutil
import subprocess

import pytest
from classes import run_class, said, totals, write_tree
from exports import export

from kit import BUILD, PROGRAM, edited, interlab

MANIFEST = """[chapter]
title = Ours
[scale]
title = Scaling
signature = void scale(const float *x, float *y, int n)
groups = interior 6
"""
REFERENCE = """#include "reference.h"
#include "factor.h"

static void add_arguments(Case *c)
{
    add_list(c, "x", ROLE_INPUT, TYPE_FLOAT, 100);
    add_list(c, "y", ROLE_OUTPUT, TYPE_FLOAT, 100);
    add_number(c, "n", TYPE_INT, 100);
}

static void cases(void)
{
    add_arguments(new_case(GROUP_INTERIOR, "a short list"));
    add_arguments(counted_case());
}

static void expect(Case *c, Expected *e)
{
    add_tap(e, buffer_named(c, "x"), e->col, 0, 0, FACTOR);
}

const Reference references[] = {{"scale", cases, expect}, {0}};
"""
SOLUTION = """#include "interlab.h"

__global__ void kernel(const float *x, float *y, int n)
{
#ifdef STARTER
    // TODO
#else
    if (threadIdx.x < n)
        y[threadIdx.x] = 2 * x[threadIdx.x];
#endif
}

extern "C" void scale(const float *x, float *y, int n)
{
    kernel<<<1, 128>>>(x, y, n);
}
"""
ANSWER = edited(SOLUTION, "#ifdef STARTER", "#if 0")


@pytest.fixture
def course(tmp_path):
    files = {
        "ours/manifest.ini": MANIFEST,
        "ours/reference.c": REFERENCE,
        "ours/factor.h": "#define FACTOR 2\n",
        "ours/solutions/scale.cu": SOLUTION,
        "lab.ini": "[course]\nprivate = ours\nexercises = scale\nbackend = cpu\n",
        "in/ana/scale.cu": ANSWER,
    }
    write_tree(tmp_path, files)
    run = interlab("starters", tmp_path / "ours")
    assert run.returncode == 0, run.stderr
    return tmp_path / "lab.ini"


@pytest.mark.parametrize(("target", "kit"), [("student", "."), ("gradescope", "kit")])
def test_an_export_grades_it_without_the_original(course, tmp_path, target, kit):
    out = tmp_path / "out"
    files = export(target, out, "--course", course)
    assert not any(b"2 * x[threadIdx.x]" in contents for contents in files.values())
    shutil.rmtree(tmp_path / "ours")
    shutil.copy(PROGRAM, out / kit / "interlab")
    (out / kit / BUILD.name).symlink_to(BUILD)
    own_course = next(name for name in files if name.endswith("course.ini"))
    command = [out / kit / "interlab", "grade", tmp_path / "in/ana", "--course", out / own_course]
    assert json.loads(subprocess.check_output([*command, "--json", "-"]))["score"] == 6


def test_a_class_is_graded_again_when_the_reference_changes(course, tmp_path):
    run_class(tmp_path / "in", tmp_path / "out", "--course", course)
    assert totals(tmp_path / "out") == {"ana": "6"}
    write_tree(tmp_path, {"ours/factor.h": "#define FACTOR 3\n"})
    assert "says: ana." in said(run_class(tmp_path / "in", tmp_path / "out", "--course", course))
    assert totals(tmp_path / "out") == {"ana": "0"}

    write_tree(tmp_path, {"ours/factor.h": "Not C.\n"})
    run_class(tmp_path / "in", tmp_path / "out", "--course", course, status=3)
    assert totals(tmp_path / "out") == {"ana": ""}


def test_an_export_warns_of_a_reference_that_does_not_build(course, tmp_path):
    assert interlab("export", "student", tmp_path / "good", "--course", course).stderr == ""
    write_tree(tmp_path, {"ours/factor.h": "Not C.\n"})
    run = interlab("export", "student", tmp_path / "bad", "--course", course)
    assert run.returncode == 0 and "scale could not be graded" in run.stderr
    assert "factor.h" in run.stderr
