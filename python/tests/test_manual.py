"""The code in the manual and in the package's own README runs as it is printed."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_the_code_of_a_page_runs(page, program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program("selfplay", "modern.games", "--variant", "modern", "--games", 1, "--nodes", 20)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    names = {}
    for block in blocks:
        if "chaturaji.serve" in block:
            assert block in (ROOT / "python/examples/random_mover.py").read_text()
        else:
            exec(block, names)  # noqa: S102
