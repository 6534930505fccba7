"""A real `rulewright serve`, and a browser to drive it."""

import contextlib
import shutil
import signal
import subprocess
import sys
import tempfile
from typing import NamedTuple

from playwright.sync_api import sync_playwright

LAPTOP, TABLET = {"width": 1366, "height": 768}, {"width": 820, "height": 1180}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Server(NamedTuple):
    url: str
    port: int


@contextlib.contextmanager
def serving(folder, *arguments):
    command = [sys.executable, "-m", "rulewright", "serve", *arguments, "--port", "0"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            url = next(word for word in process.stdout.readline().split() if word.startswith("http"))
            yield Server(url, int(url.strip("/").rpartition(":")[2]))
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(60)
            finally:
                process.kill()
                log.seek(0)
                print(said := log.read())
    assert "Traceback" not in said
    assert process.returncode == 0


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        yield browser
        browser.close()
