"""The compiler that stays in memory for a student's builds."""

import shutil
import uuid

import pytest
from classes import grades, run_class, write_tree
from confining import offered

from kit import edited, grade, grade_source, solution

NAMES = ["nearest_1d", "linear_1d"]
THROWS = "inline __host__ __device__ void checked(int x) { if (x < 0) throw x; }\n"


def unseen(name):
    """A right answer that is in no cache."""
    return f"{solution(name)}// {uuid.uuid4()}\n"


def logging_stand_in(folder, program):
    script = f'#!/bin/sh\necho "$*" >> "{folder}/log"\nexec {shutil.which(program)} "$@"\n'
    path = write_tree(folder, {program: script}) / program
    path.chmod(0o755)
    return path


@pytest.mark.skipif(not offered("bubblewrap"), reason="it counts the starts of bwrap")
def test_each_student_has_one_confined_compiler(tmp_path, monkeypatch):
    files = {f"{who}/{name}.cu": unseen(name) for who in ("ana", "bo") for name in NAMES}
    tools = logging_stand_in(tmp_path / "tools", "bwrap").parent
    monkeypatch.setenv("PATH", str(tools), prepend=":")
    options = ["--only", ",".join(NAMES), "--backend", "cpu", "--confine", "bubblewrap"]
    run_class(write_tree(tmp_path / "in", files), tmp_path / "out", *options)
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["20", "20"]
    jobs = (tools / "log").read_text().splitlines()
    compilers = [job for job in jobs if "clang" in job.split(" -- ")[-1] or "-shared" in job]
    assert len(compilers) == 2 and all("resident.so" in job for job in compilers)


def test_a_build_does_not_see_the_files_of_the_one_before(tmp_path):
    files = {f"{name}/{name}.cu": f'#include "mine.h"\n{unseen(name)}' for name in NAMES}
    write_tree(tmp_path, {**files, "nearest_1d/mine.h": "// Only here.\n"})
    first, second = grade(tmp_path, "--only", ",".join(NAMES), "--jobs", 1)["exercises"]
    assert first["status"] == "passed"
    assert [finding["id"] for finding in second["findings"]] == ["compile"]


def test_a_script_that_stands_in_for_the_compiler_gets_every_step(tmp_path, monkeypatch):
    monkeypatch.setenv("INTERLAB_COMPILER", str(logging_stand_in(tmp_path / "tools", "clang++")))
    answers = write_tree(tmp_path / "in", {"nearest_1d.cu": unseen("nearest_1d")})
    assert grade(answers, "--only", "nearest_1d")["score"] == 10
    assert "nvptx64" in (tmp_path / "tools/log").read_text()


def test_a_build_loads_little_of_the_precompiled_headers(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    script = f"""#!/bin/sh
case "$*" in *-include-pch*)
    set -- "$@" -Xclang -dump-deserialized-decls
    exec >> "{tmp_path}/log"
esac
exec {shutil.which("clang++")} "$@"
"""
    compiler = write_tree(tmp_path, {"clang++": script}) / "clang++"
    compiler.chmod(0o755)
    monkeypatch.setenv("INTERLAB_COMPILER", str(compiler))
    answers = write_tree(tmp_path / "in", {"nearest_1d.cu": solution("nearest_1d")})
    assert grade(answers, "--only", "nearest_1d")["score"] == 10
    assert 0 < (tmp_path / "log").read_text().count("PCH DECL") < 3000  # all functions make 9,000


def test_a_call_that_clang_checks_last_is_still_refused(tmp_path):
    source = THROWS + edited(solution("nearest_1d"), "int k =", "checked(n); int k =")
    (finding,) = grade_source(tmp_path, "nearest_1d", source)["findings"]
    assert finding["id"] == "compile" and "throw" in finding["message"]


def test_an_answer_that_needs_the_library_of_cpp_is_linked_with_it(tmp_path):
    wish = "#include <string>\nstd::string greeting = std::to_string(1e30);\n"
    write_tree(tmp_path, {"nearest_1d.cu": wish + unseen("nearest_1d")})
    assert grade(tmp_path, "--only", "nearest_1d")["score"] == 10
