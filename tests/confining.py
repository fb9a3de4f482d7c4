"""What the tests of confinement share: a place that any user can enter, and ways to run in it."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from kit import BUILD, ROOT

NOBODY = 65534
MECHANISMS = ["bubblewrap", "landlock"]


@dataclass
class Outcome:
    end: str
    code: int
    output: str


class Yard:
    """A tiny kit with the two test programs, a job's folder, and room for other files."""

    def __init__(self, folder, mechanism, user):
        self.folder, self.mechanism, self.user = folder, mechanism, user
        self.kit = folder / "kit"
        self.job = folder / "scratch/job"
        self.warden = self.kit / BUILD.relative_to(ROOT) / "warden"
        self.make("kit/starter/include/interlab.h")
        self.make_folder("scratch/job")
        self.warden.parent.mkdir(parents=True)
        shutil.copy(BUILD / "warden", self.warden)
        for tool in ("confined", "trespass"):
            shutil.copy(BUILD / "tests/tools" / tool, self.kit)
        self.launcher = []
        self.trespass = self.kit / "trespass"

    def make_folder(self, name):
        path = self.folder / name
        path.mkdir(parents=True, exist_ok=True)
        for folder in [path, *path.parents][: len(Path(name).parts)]:
            folder.chmod(0o777)
            os.chown(folder, self.user, -1)
        return path

    def make(self, name, text="secret\n"):
        """A file that its mode protects from nobody."""
        path = self.make_folder(Path(name).parent) / Path(name).name
        path.write_text(text)
        path.chmod(0o666)
        os.chown(path, self.user, -1)
        return path

    def as_user(self):
        if self.user == os.geteuid():
            return {}
        return {"user": self.user, "group": self.user, "extra_groups": []}

    def start(self, *command, options=(), mechanism=None, job=None, **popen):
        words = [
            *self.launcher,
            self.kit / "confined",
            "--confine",
            mechanism or self.mechanism,
            *options,
        ]
        words += [job or self.job, ",".join(map(str, command))]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(words, **pipes, **self.as_user(), **popen)

    def run(self, *command, **how):
        process = self.start(*command, **how)
        printed = process.communicate(timeout=300)[0]
        assert process.returncode == 0, printed
        heading, _, output = printed.partition("\n")
        _, end, code = heading.split()
        return Outcome(end, int(code), output)

    def can(self, deed, target="", **how):
        outcome = self.run(self.trespass, deed, target, **how)
        assert outcome.end == "exited"
        assert outcome.code in (0, 1), outcome.output
        return outcome.code == 0

    def trespassers(self):
        """The processes that are running this yard's test program."""
        found = []
        for link in Path("/proc").glob("[0-9]*/exe"):
            try:
                if link.readlink() == self.trespass:
                    found.append(int(link.parent.name))
            except OSError:
                continue
        return found


@contextmanager
def open_yard(mechanism, who):
    """`who` is "root" or "user". Skips the test if this machine cannot do that."""
    if who == "root" and os.geteuid() != 0:
        pytest.skip("needs root")
    user = NOBODY if who == "user" and os.geteuid() == 0 else os.geteuid()
    with tempfile.TemporaryDirectory(prefix="interlab-yard-") as name:
        Path(name).chmod(0o755)
        yard = Yard(Path(name).resolve(), mechanism, user)
        trial = yard.start("true")
        printed = trial.communicate()[0]
        if trial.returncode and not offered(mechanism, yard):
            pytest.skip(printed)
        assert trial.returncode == 0, printed
        yield yard


def offered(mechanism, yard=None):
    """Asks the system, not the kit, so that a broken mechanism fails its tests and skips none."""
    if mechanism == "landlock":
        return ctypes.CDLL(None).syscall(444, None, 0, 1) > 0
    command = ["bwrap", "--unshare-pid", "--unshare-net", "--bind", "/", "/", "--proc", "/proc"]
    how = {"capture_output": True, **(yard.as_user() if yard else {})}
    return (
        shutil.which("bwrap")
        and not subprocess.run([*command, "true"], check=False, **how).returncode
    )


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.01)
