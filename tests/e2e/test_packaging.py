"""Installing, the release archive, the man page, completion, and the package table."""

import os
import re
import shlex
import shutil
import subprocess
import tarfile

import pytest

from kit import BUILD, PROGRAM, ROOT, interlab

COMMANDS = sorted(path.stem for path in ROOT.glob("grader/assets/help/*.txt"))


def run(*command, check=True, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def make(*arguments):
    """With nothing rebuilt, so that other tests can go on using the program."""
    build, program = (os.path.relpath(path, ROOT) for path in (BUILD, PROGRAM))
    settings = [f"BUILD={build}", f"PROGRAM={program}", "--old-file=all", f"--old-file={program}"]
    return run("make", "-C", ROOT, *settings, *arguments, env={**os.environ, "MAKEFLAGS": ""})


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.mark.skipif(ROOT not in BUILD.parents, reason="only a build inside the kit installs")
@pytest.mark.slow
def test_install_and_uninstall(tmp_path):
    place = [f"DESTDIR={tmp_path}/l'été", "PREFIX=/my opt"]
    prefix = tmp_path / "l'été/my opt"
    make("install", "SOLUTIONS=1", *place)
    assert "lib/interlab/solutions/2-linear/bilinear.cu" in files_in(prefix)
    make("install", *place)
    shown = [name for name in files_in(prefix) if re.search("solutions/|instructor/", name)]
    assert shown and all("docs/examples/" in name for name in shown)
    run(prefix / "bin/interlab", "init", cwd=tmp_path)
    graded = run(prefix / "bin/interlab", "grade", "--only", "bilinear", cwd=tmp_path, check=False)
    assert graded.returncode == 1 and "bilinear" in graded.stdout

    (prefix / "lib/interlab/courses/ours.ini").touch()
    make("uninstall", *place)
    assert files_in(prefix) == {"lib/interlab/courses/ours.ini"}


def test_a_release_holds_the_source_and_lists_it_again_without_git(tmp_path):
    make("dist", f"DIST={tmp_path}")
    (archive,) = tmp_path.glob("interlab-*.tar.gz")
    with tarfile.open(archive) as tar:
        names = [name.partition("/")[2] for name in tar.getnames()]
    assert {"Makefile", "datasets/camera.pgm", "solutions/2-linear/bilinear.cu"} <= set(names)
    assert not [name for name in names if re.match(r"build|work/|interlab$|.*\.pyc", name)]
    run("tar", "xf", archive, cwd=tmp_path)
    kit = tmp_path / archive.name.removesuffix(".tar.gz")
    for mine in ("work/mine.cu", "marks/grades.csv", "private/solutions/exam.cu", "Grades.csv"):
        (kit / mine).parent.mkdir(parents=True, exist_ok=True)
        (kit / mine).touch()
    assert run(kit / "packaging/list-files").stdout.splitlines() == names
    run("git", "init", cwd=kit)
    assert run(kit / "packaging/list-files").stdout.splitlines() == names


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a checkout")
def test_a_release_lacks_nothing_that_is_committed():
    committed = run("git", "ls-files", cwd=ROOT).stdout.splitlines()
    listed = run(ROOT / "packaging/list-files").stdout.splitlines()
    assert {name for name in committed if (ROOT / name).exists()} <= set(listed)


def test_the_man_page_has_every_word_of_the_help():
    source = run(ROOT / "packaging/make-man-page", PROGRAM).stdout
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", input=source)
    assert page.stderr == ""
    assert COMMANDS
    for command in COMMANDS:
        words = interlab(command, "--help").stdout.replace("Usage:", "").split()
        assert " ".join(words) in " ".join(page.stdout.split())


@pytest.mark.parametrize(
    "line, expected",
    [
        ("gra", ["grade"]),
        ("grade --ba", ["--backend"]),
        ("grade --backend ", ["auto", "cpu", "gpu"]),
        ("grade --only bilinear,2-", ["bilinear,2-linear"]),
        ("run nearest_1", ["nearest_1d"]),
        ("run bilinear --in ", []),
    ],
)
def test_completion(line, expected):
    words = [str(PROGRAM), *line.split(" ")]
    script = f"""
        source packaging/completion.bash
        COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
        _interlab {shlex.join([words[0], words[-1], words[-2]])}
        echo "${{COMPREPLY[@]}}"
    """
    assert run("bash", "-c", script, cwd=ROOT).stdout.split() == expected


@pytest.fixture
def system(tmp_path):
    """Runs install-packages where the only programs are the plain tools and those given as text."""
    for name in ("awk", "dirname", "env", "grep", "sed", "tr", "uniq", "xargs", "echo"):
        (tmp_path / name).symlink_to(shutil.which(name))

    def install_packages(group, programs):
        for name, text in programs.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
            (tmp_path / name).chmod(0o755)
        script = ROOT / "scripts/install-packages"
        return run(script, group, env={"PATH": str(tmp_path)}, check=False)

    return install_packages


def debian(*without, user=1000):
    packages = run(ROOT / "scripts/install-packages", "--list", "test").stdout.split()
    return {
        "dpkg-query": "".join(f"echo installed {p}\n" for p in packages if p not in without),
        "apt-get": 'echo "apt-get $*" >&2',
        "id": f"echo {user}",
        "sudo": 'echo sudo >&2; "$@"',
    }


def test_nothing_is_done_when_all_is_there(system):
    done = system("test", debian())
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("user", [0, 1000])
def test_only_what_is_missing_is_installed(system, user):
    said = system("demo", debian("libpng-dev", "libcunit1-dev", user=user)).stderr
    assert said.startswith("Installing what is missing: libpng-dev\n")
    assert re.search(r"apt-get install .* libpng-dev\n", said)
    assert ("sudo" in said) == (user != 0)


def test_elsewhere_the_list_is_printed(system):
    done = system("demo", {})
    assert done.returncode == 0 and "not Debian" in done.stderr and "libjansson-dev" in done.stderr
    assert system("dmeo", {}).returncode == 2


def test_a_missing_library_is_named(tmp_path):
    (tmp_path / "png.h").write_text("#error as good as absent\n")
    check = [ROOT / "scripts/check-libraries", "-ljansson -lpng", "cc"]
    run(*check)
    assert "without: libpng-dev\n" in run(*check, f"-I{tmp_path}", check=False).stderr
