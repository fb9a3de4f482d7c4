"""Each guard of the Sandbox, tried by a program that no rule on answers has looked over.

Every deed is also done unconfined, so that a refusal is known to be the Sandbox's.
"""

import os
import socket
import subprocess

import pytest
from confining import MECHANISMS, open_yard, wait_until

from kit import BUILD

WAYS = [(mechanism, who) for mechanism in MECHANISMS for who in ("root", "user")]

# For the costly tests of limits, which the grader enforces in the same way whoever the user is.
two_ways = pytest.mark.parametrize("yard", [WAYS[0], WAYS[-1]], indirect=True, ids="-".join)

LARGE_PAGES = "/sys/kernel/mm/transparent_hugepage/enabled"


@pytest.fixture(params=WAYS, ids="-".join)
def yard(request):
    with open_yard(*request.param) as yard:
        yield yard


def refused(yard, deed, target="", options=()):
    return not yard.can(deed, target, options=options) and yard.can(deed, target, mechanism="none")


def test_a_job_works_in_its_folder_as_an_ordinary_user(yard):
    assert yard.can("write", "mine")
    assert (yard.job / "mine").stat().st_uid != 0
    assert yard.can("read", "mine")
    assert yard.can("remove", "mine")
    status = yard.run("sh", "-c", "while read -r line; do echo $line; done < /proc/self/status")
    fields = {line.split()[0]: line.split()[1:] for line in status.output.splitlines()}
    assert "0" not in fields["Uid:"]
    assert yard.user != 0 or "0" not in fields["Gid:"] + fields["Groups:"]
    assert int(fields["CapPrm:"][0], 16) == 0
    assert fields["NoNewPrivs:"] == ["1"]


@pytest.mark.skipif(not os.path.exists(LARGE_PAGES), reason="this kernel has no large pages")
def test_it_can_learn_that_there_are_large_pages(yard):
    assert yard.can("read", LARGE_PAGES)


def test_it_reads_nothing_else(yard):
    for name in ("results/grades.csv", "scratch/other-job/answer.cu", "kit/solutions/answer.cu"):
        path = yard.make(name)
        assert refused(yard, "read", path)
    assert refused(yard, "list", yard.folder / "results")
    assert refused(yard, "read", "../other-job/answer.cu")


@pytest.mark.parametrize("name", ["prefix/lib/kit/solutions", "prefix/lib/kit/solutions/answer.cu"])
def test_a_hidden_path_stays_hidden_inside_a_readable_one(yard, name):
    answer = yard.make("prefix/lib/kit/solutions/answer.cu")
    header = yard.make("prefix/lib/kit/header.h")
    (yard.folder / "prefix/shortcut").symlink_to(answer.parent)
    options = ["--read", yard.folder / "prefix", "--hide", yard.folder / name]
    assert yard.can("read", header, options=options)
    assert refused(yard, "read", answer, options)
    assert refused(yard, "read", yard.folder / "prefix/shortcut/answer.cu", options)
    assert refused(yard, "write", answer.parent / "new", options)


def test_a_hidden_path_stays_hidden_under_another_name(yard):
    """As /usr/lib/interlab is also /lib/interlab."""
    answer = yard.make("usr/lib/solutions/answer.cu")
    yard.make("usr/lib/header.h")
    alias = yard.folder / "lib"
    alias.symlink_to("usr/lib")
    options = ["--read", f"{alias}/", "--hide", answer.parent]
    assert yard.can("read", alias / "header.h", options=options)
    assert refused(yard, "read", alias / "solutions/answer.cu", options)


def test_the_kit_stays_hidden_inside_a_readable_folder(yard):
    options = ["--read", yard.folder]
    assert yard.can("read", yard.make("beside"), options=options)
    assert refused(yard, "read", yard.make("kit/solutions/answer.cu"), options)
    assert refused(yard, "read", yard.make("scratch/other-job/answer.cu"), options)


@pytest.mark.parametrize("deed", ["write", "empty", "remove", "chmod", "touch", "link"])
def test_it_changes_nothing_that_it_can_read(yard, deed):
    path = yard.make("library/header.h")
    before = path.stat()
    assert not yard.can(deed, path, options=["--read", path.parent])
    assert path.stat().st_ctime_ns == before.st_ctime_ns
    assert yard.can(deed, path, mechanism="none")


def test_it_makes_no_file_elsewhere(yard):
    assert refused(yard, "write", yard.make_folder("results") / "new")
    assert refused(yard, "write", "../new")


@pytest.mark.parametrize("options", [[], ["--gpu"]], ids=["cpu", "gpu"])
@pytest.mark.parametrize("deed", ["tcp", "udp", "local"])
def test_it_reaches_no_listener(yard, deed, options):
    family = socket.AF_UNIX if deed == "local" else socket.AF_INET
    with socket.socket(family, socket.SOCK_STREAM if deed == "tcp" else socket.SOCK_DGRAM) as ear:
        if deed == "local":
            target = yard.make_folder("sockets") / "listener"
            ear.bind(str(target))
            target.chmod(0o777)
            options = [*options, "--read", target.parent]
        else:
            ear.bind(("127.0.0.1", 0))
            target = ear.getsockname()[1]
        if deed == "tcp":
            ear.listen()
        hear = (lambda: ear.accept()[0].close()) if deed == "tcp" else (lambda: ear.recv(1))

        assert not yard.can(deed, target, options=options)
        ear.setblocking(False)
        with pytest.raises(BlockingIOError):
            hear()
        assert yard.can(deed, target, mechanism="none")
        ear.settimeout(60)
        hear()


def test_it_cannot_touch_a_job_that_runs_beside_it(yard):
    beside = yard.make_folder("scratch/beside")
    other = yard.start(yard.trespass, "linger", 100, job=beside)
    try:
        wait_until(lambda: (beside / "lingering").exists())
        victim = min(yard.trespassers())
        for options in ([], ["--gpu"]):
            for deed in ("signal", "slow"):
                assert not yard.can(deed, victim, options=options)
            for path in (beside, f"/proc/{victim}/cwd", f"/proc/{victim}/root/{beside}"):
                assert not yard.can("read", f"{path}/lingering", options=options)
            assert not yard.can("read", f"/proc/{victim}/environ", options=options)
        assert yard.can("signal", victim, mechanism="none")
    finally:
        other.kill()
        other.communicate()


def test_it_cannot_reach_into_its_warden(yard):
    assert yard.run("sh", "-c", "true < /proc/$PPID/mem").code != 0
    assert yard.run("sh", "-c", "true < /proc/$$/mem").code == 0


def test_it_makes_no_namespace(yard):
    assert not yard.can("namespace")


def test_it_inherits_no_variable_and_no_open_file(yard):
    printed = yard.run("env", env={**os.environ, "GRADEBOOK_TOKEN": "hunter2"}).output
    assert "PATH=" in printed
    assert "hunter2" not in printed
    with open(yard.make("results/grades.csv")) as file:
        how = {"stdin": file, "pass_fds": [file.fileno()]}
        command = ("bash", "-c", f"cat; cat <&{file.fileno()}")
        assert "secret" not in yard.run(*command, **how).output
        assert "secret" in yard.run(*command, mechanism="none", **how).output


@pytest.mark.parametrize("ending", ["by itself", "out of time", "grader killed"])
def test_nothing_outlives_its_job(yard, ending):
    seconds = ["--seconds", "1" if ending == "out of time" else "100"]
    grader = yard.start(
        yard.trespass, "linger", 0 if ending == "by itself" else 100, options=seconds
    )
    if ending == "grader killed":
        wait_until(lambda: len(yard.trespassers()) == 2 and (yard.job / "lingering").exists())
        grader.kill()
    printed = grader.communicate()[0]
    assert ("timed-out" in printed) == (ending == "out of time")
    wait_until(lambda: not yard.trespassers(), seconds=30)


def test_processes_are_limited(yard):
    outcome = yard.run(yard.trespass, "fork", 200)
    assert outcome.end == "too-large" or (outcome.end, outcome.code) == ("exited", 1)
    wait_until(lambda: not yard.trespassers(), seconds=30)


@two_ways
def test_memory_is_limited_even_in_an_orphan(yard):
    assert yard.run(yard.trespass, "memory", 300).end == "too-large"


@two_ways
def test_files_and_output_are_limited(yard):
    assert yard.run(yard.trespass, "file", 40).end == "signaled"
    assert (yard.job / "large").stat().st_size == 32 << 20
    assert len(yard.run(yard.trespass, "print", 8).output) == 64 << 10
    assert yard.run(yard.trespass, "files", 10000).end == "too-large"


def test_a_compiler_works_from_a_place_closed_to_other_users(yard):
    """As under /root, or in a conda environment in someone's home."""
    header = yard.make("home/conda/include/header.h", "int answer = 42;\n")
    compiler = yard.make("home/conda/bin/compiler", f'#!/bin/sh\nexec cc -I{header.parent} "$@"\n')
    secret = yard.make("home/solutions/answer.cu")
    compiler.chmod(0o755)
    for path in (yard.folder / "home", yard.folder / "home/conda", yard.kit, header, secret):
        path.chmod(0o700)
    yard.make("scratch/job/a.c", '#include "header.h"\n')
    outcome = yard.run(compiler, "-c", "a.c")
    assert (outcome.code, outcome.output) == (0, "")
    assert (yard.job / "a.o").stat().st_uid != 0
    assert refused(yard, "read", secret)
    assert refused(yard, "write", header, ["--read", header.parent])


def test_root_with_only_docker_s_capabilities_reaches_a_closed_kit():
    with open_yard("landlock", "root") as yard:
        header = yard.make("kit/starter/include/header.h")
        secret = yard.make("kit/solutions/answer.cu")
        yard.folder.chmod(0o700)
        yard.launcher = ["setpriv", "--bounding-set", "-sys_admin,-dac_read_search,-sys_ptrace"]
        options = ["--read", header.parent]
        assert yard.can("read", header, options=options)
        assert yard.can("write", "mine")
        assert (yard.job / "mine").stat().st_uid != 0
        for deed, path in (("read", secret), ("write", header), ("touch", header)):
            assert refused(yard, deed, path, options)


def test_a_broken_sandbox_is_an_error_and_not_the_job_s_failure(yard):
    process = yard.start(yard.make("not-a-program"))
    assert "warden: cannot start" in process.communicate()[0]
    assert process.returncode == 3


@pytest.fixture
def no_namespaces():
    """A yard, and an environment whose bwrap fails as it does in a container."""
    with open_yard("landlock", "user") as yard:
        script = "#!/bin/sh\necho 'bwrap: No permissions to create new namespace'\nexit 1\n"
        bwrap = yard.make("bin/bwrap", script)
        bwrap.chmod(0o755)
        yield yard, {**os.environ, "PATH": f"{bwrap.parent}:{os.environ['PATH']}"}


def test_landlock_stands_in_where_namespaces_are_denied(no_namespaces):
    yard, env = no_namespaces
    assert yard.start("true", mechanism="auto", env=env).communicate()[0].startswith("landlock")


def test_with_neither_it_refuses_and_says_why(no_namespaces):
    yard, env = no_namespaces
    command = [BUILD / "tests/tools/without_landlock", yard.kit / "confined", yard.job, "touch,ran"]
    run = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert run.returncode == 2
    for part in ("No permissions to create", "does not offer Landlock", "--unconfined"):
        assert part in run.stderr
    assert not (yard.job / "ran").exists()


def test_permissions_serve_root_only_once_the_hidden_paths_are_closed():
    with open_yard("permissions", "root") as yard:
        secret = yard.make("results/grades.csv")
        options = ["--hide", secret.parent]
        assert "any user can read" in yard.start("true", options=options).communicate()[0]
        secret.parent.chmod(0o700)
        assert refused(yard, "read", secret, options)
        assert refused(yard, "write", secret, options)
