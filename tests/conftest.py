import os
import shutil
from pathlib import Path

import pytest

from judge.workspace import Workspace

QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path_factory, monkeypatch):
    """No test sees the developer's cache, model or keys."""
    for name in list(os.environ):
        if name.startswith(("JUDGE_", "OPENAI_", "AZURE_OPENAI_")) and name != "JUDGE_DATA":
            monkeypatch.delenv(name)
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("JUDGE_ARENA_KEY", "a key for the tests alone")


@pytest.fixture
def make_workspace(tmp_path_factory):
    """Build a workspace from {path: text or bytes}."""

    def make(files):
        root = tmp_path_factory.mktemp("workspace")
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return Workspace(root)

    return make


@pytest.fixture
def public_data():
    """The folder of other people's data, which is not part of the project."""
    folder = Path(os.environ.get("JUDGE_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("public data not found: set JUDGE_DATA")
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (executable := next(filter(None, found), None)):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{flag}" for flag in QUIET)]
        yield playwright.chromium.launch(executable_path=executable, args=flags)
