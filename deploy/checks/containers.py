"""Runs an image with buildah as `docker run --read-only --network host` would."""

import json
import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import Process, eventually, free_port

USER_ID = 10001


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def volume(folder):
    folder.mkdir(parents=True)
    os.chown(folder, USER_ID, USER_ID)
    return folder


class Image(NamedTuple):
    config: dict
    # What `buildah run` needs to be told, ending with the working container's name.
    arguments: list[str]


@contextmanager
def read_only(name):
    config = json.loads(output_of("buildah", "inspect", "--type", "image", name))["Docker"]["config"]
    working_copy = output_of("buildah", "from", "--pull-never", name)
    try:
        # Otherwise buildah sometimes mounts an empty volume of its own in place of the one it is given.
        for path in config["Volumes"] or ():
            output_of("buildah", "config", "--volume", f"{path}-", working_copy)
        # buildah has no --read-only, so each folder is mounted on itself. What is left belongs to root.
        root = Path(output_of("buildah", "mount", working_copy))
        folders = {each.name for each in root.iterdir() if each.is_dir() and not each.is_symlink()}
        folders = folders - {"dev", "proc", "sys", "run", "tmp", "data"} | {"run/lock"}
        (root / "etc" / "hosts").touch()  # buildah mounts its own there
        yield Image(config, [*(f"--volume={root / each}:/{each}:ro" for each in folders), working_copy])
    finally:
        output_of("buildah", "rm", working_copy)


class Container(Process):
    """With no `command` it runs the image's own, but on loopback and a free port."""

    def __init__(self, image, folder, command=None, data=None, **variables):
        self.image, port, metrics_port = image, free_port(), free_port()
        self.url, self.metrics_url = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{metrics_port}/metrics"
        folder = Path(tempfile.mkdtemp(dir=folder))
        options = [f"--volume={volume(folder / 'tmp')}:/tmp", *([f"--volume={data}:/data"] if data else [])]
        options += [f"--env={k}={v}" for k, v in (variables | {"SPADES_METRICS_PORT": metrics_port}).items()]
        self._run = ["buildah", "run", *options, *image.arguments, "--"]
        command = command or [*image.config["Cmd"], "--host", "127.0.0.1", "--port", port]
        super().__init__([*self._run, *image.config["Entrypoint"], *command], folder)

    def execute(self, *command):
        """As `docker exec`."""
        return subprocess.run([*self._run, *command], check=False, stdout=subprocess.PIPE, text=True)

    def is_healthy(self):
        return self.execute(*self.image.config["Healthcheck"]["Test"][1:]).returncode == 0

    def healthy(self):
        eventually(lambda: self.popen.poll() is not None or self.is_healthy(), 120)
        assert self.popen.poll() is None, self.output
        return self

    @property
    def main_process(self):
        return next(process for process in self.family() if not process.cmdline()[0].startswith("buildah"))

    def stop(self):
        """As `docker stop`. Gives the exit status."""
        self.main_process.send_signal(signal.SIGTERM)
        return self.popen.wait(60)

    def kill(self):
        # buildah gives the container a process group of its own.
        if self.popen.poll() is None:
            self.main_process.kill()
        super().kill()
