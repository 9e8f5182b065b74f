import pytest
from click.testing import CliRunner

from bideuchre.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and lets no traceback pass."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, stdin=None: CliRunner().invoke(main, args, stdin, catch_exceptions=False)
