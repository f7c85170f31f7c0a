"""The examples in the docstrings, the README and docs/."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
import queens_rs

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MODULES = ["queens_rs", *(f"queens_rs.{m.name}" for m in pkgutil.iter_modules(queens_rs.__path__))]


def examples(language):
    """For each page that has any, its blocks in `language`, with all other lines left blank."""
    for page in PAGES:
        text, kept = page.read_text(encoding="utf-8"), ""
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            kept += "\n" * (text.count("\n", 0, block.start(1)) - kept.count("\n")) + block[1]
        if kept:
            yield pytest.param(page.name, kept, id=page.name)


@pytest.mark.parametrize(("page", "session"), list(examples("pycon")))
def test_sessions(page, session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(session, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0 == failed


@pytest.mark.parametrize(("page", "script"), list(examples("python")))
def test_scripts(page, script, tmp_path):
    path = (tmp_path / f"example_{page}").with_suffix(".py")
    path.write_text(script, encoding="utf-8")
    subprocess.run([sys.executable, path], cwd=tmp_path, check=True, timeout=120)


def test_docstrings():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)
