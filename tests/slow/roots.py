"""Fresh Debian systems in folders, to try the kit where nothing has been set up for it.

    with fresh_root() as root:                  # Debian 12 with git and make, and no more
        root.add_kit("/home/student/kit", user=STUDENT)
        root.run("scripts/install-packages build", cwd="/home/student/kit")
        root.run("make", cwd="/home/student/kit", user=STUDENT)

debootstrap runs once a release; its result stays in the user's cache.
Each command has its own mounts and processes, so nothing that it starts outlives it.
"""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from kit import ROOT

CACHE = Path(os.environ.get("INTERLAB_ROOTS", Path.home() / ".cache/interlab-dev/roots"))
STUDENT = "student"  # an ordinary user, who is in every root
STUDENT_ID = 1000

MOUNTS = """
    mount -t proc proc "$0/proc"
    mount -t tmpfs tmpfs "$0/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$0/dev/pts"
    exec "$@"
"""


def package_list(*groups):
    """The packages of groups in scripts/packages.txt."""
    command = [ROOT / "scripts/install-packages", "--list", *groups]
    return subprocess.check_output(command, text=True).split()


class Root:
    def __init__(self, folder):
        self.folder = folder

    def path(self, inside):
        """Where a path of the root is, seen from outside."""
        return self.folder / str(inside).lstrip("/")

    def run(self, script, *, user="root", cwd="/", env=None, check=True, timeout=1800):
        """Runs a bash script that stops at its first failure. `stdout` holds both streams."""
        home = "/root" if user == "root" else f"/home/{user}"
        variables = {
            "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "HOME": home,
            "LANG": "C.UTF-8",
            **(env or {}),
        }
        command = [
            *("unshare", "--mount", "--pid", "--kill-child", "sh", "-ec", MOUNTS, self.folder),
            *("chroot", f"--userspec={user}:{user}", self.folder),
            *("env", "-i", *(f"{name}={value}" for name, value in variables.items())),
            # The last `exit` keeps bash as process 1, where a program would be deaf to signals.
            *("bash", "-eo", "pipefail", "-c", f"cd {shlex.quote(str(cwd))}\n{script}\nexit"),
        ]
        run = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=timeout,
            check=False,
        )
        assert not check or run.returncode == 0, f"{script}\n{run.stdout[-6000:]}"
        return run

    def install(self, *packages):
        install = f"apt-get install -y --no-install-recommends {shlex.join(packages)}"
        self.run(f"apt-get update -qq; {install}", env={"DEBIAN_FRONTEND": "noninteractive"})

    def add(self, source, inside, user="root"):
        """Copies a file or a folder in."""
        self.run(f"mkdir -p {shlex.quote(str(Path(inside).parent))}", user=user)
        subprocess.run(["cp", "-aT", source, self.path(inside)], check=True)
        self.run(f"chown -R {user}: {shlex.quote(str(inside))}")

    def add_kit(self, inside, user="root"):
        """Copies in the kit's source as it is now, with nothing built."""
        listing = subprocess.check_output([ROOT / "packaging/list-files"], text=True)
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch) / "kit"
            for name in listing.splitlines():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, copy / name)
            self.add(copy, inside, user)


def bootstrap(release, folder):
    options = ["--variant=minbase", "--include=git,make,ca-certificates"]
    run = subprocess.run(
        ["debootstrap", *options, release, folder], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr
    root = Root(folder)
    # The way to the mirror is the host's: its proxy, and what it makes of the mirror's dates.
    settings = subprocess.check_output(["apt-config", "dump"], text=True)
    kept = re.findall(r"(?m)^Acquire::(?:https?::Proxy|Check-).*\n", settings)
    root.path("/etc/apt/apt.conf.d/50host").write_text("".join(kept))
    root.path("/etc/dpkg/dpkg.cfg.d/no-sync").write_text("force-unsafe-io\n")
    root.run(f"useradd --create-home --uid {STUDENT_ID} --shell /bin/bash {STUDENT}; apt-get clean")


def cached(name, make):
    """The folder of that name in the cache, which `make` fills the first time."""
    CACHE.mkdir(parents=True, exist_ok=True)
    folder, draft = CACHE / name, CACHE / f"{name}.draft"
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            make(draft)
            draft.rename(folder)
    return folder


def copy_root(source, target):
    subprocess.run(["cp", "-aT", "--reflink=auto", source, target], check=True)


@contextmanager
def fresh_root(release="bookworm"):
    """A new system that is removed afterward. Skips the test where none can be made."""
    if os.geteuid() != 0 or not shutil.which("debootstrap"):
        pytest.skip("fresh roots need root and debootstrap")
    if subprocess.run(["unshare", "--mount", "--pid", "--fork", "true"], check=False).returncode:
        pytest.skip("fresh roots need mount and process namespaces")
    base = cached(release, lambda folder: bootstrap(release, folder))
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="in-use-") as scratch:
        copy_root(base, Path(scratch) / "root")
        yield Root(Path(scratch) / "root")
