"""The command as a shell sees it, when something other than the record is wrong."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from bideuchre import Game
from bideuchre.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")
COMMAND = [sys.executable, "-m", "bideuchre"]


def in_a_shell(words, **options):
    script = ["sh", "-c", f'"$@" {words}', "sh", *COMMAND]
    done = subprocess.run(script, stderr=subprocess.PIPE, text=True, **options)
    return done.returncode, len(done.stderr.splitlines())


@pytest.mark.parametrize(
    "words", ["variants >/dev/full", "--help >/dev/full", "rules kitty >&-", "play >/dev/full"]
)
def test_output_that_cannot_be_written_is_one_line_and_status_two(words):
    assert in_a_shell(words) == (2, 1)


@pytest.mark.parametrize("words", ["check - <&- >/dev/null", "rules nonsense 2>/dev/full"])
def test_other_streams_that_fail_are_not_taken_for_a_broken_rule(words):
    assert in_a_shell(words) == (2, 0)


def test_a_broken_pipe_is_not_taken_for_a_broken_rule():
    reader, writer = os.pipe()
    os.close(reader)
    assert in_a_shell("rules kitty", stdout=writer) == (2, 1)
    os.close(writer)


@pytest.mark.parametrize("path", ["-", ".", "pipe", "loop", "x" * 300, "nowhere/game.json"])
def test_a_save_path_that_cannot_be_used_is_one_line_and_status_two(run, path):
    os.mkfifo("pipe")
    os.symlink("loop", "loop")
    result = run("play", "--save", path)
    assert (result.exit_code, len(result.output.splitlines())) == (2, 1)
    assert sorted(os.listdir()) == ["loop", "pipe"]


def test_a_save_keeps_its_mode_and_its_link(run):
    game, link = Path("game.json"), Path("link.json")
    game.touch()
    game.chmod(0o664)
    link.symlink_to(game)
    assert run("play", "--save", "link.json").exit_code == 0
    assert (game.stat().st_mode & 0o777, link.is_symlink()) == (0o664, True)
    assert Game.from_json(game.read_bytes()).ply


def test_a_name_reaches_a_screen_as_it_was_typed(run):
    Path("club.toml").write_text('name = "Tom & Ann\'s <b>R&D</b> club!"')
    assert "# Tom & Ann's <b>R&D</b> club!" in run("play", "club.toml", stdin="rules").output
    assert run("rules", "club.toml").output.startswith("# Tom & Ann's &#60;b&#62;R&#38;D")


def test_completion_offers_presets_and_files(run):
    Path("kitchen.toml").touch()
    offer = ShellComplete(main, {}, "bideuchre", "").get_completions
    assert [item.value for item in offer(["rules"], "kit")] == ["kitty", "kitty_3", "kitchen.toml"]
    assert [item.type for item in offer(["rules"], "../") + offer(["check"], "")] == ["file"] * 2


def living(group):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, in_group = stat.read_text().rpartition(")")[2].split()[:3]
            found += [stat] if int(in_group) == group and state != "Z" else []
    return found


def eventually(condition):
    """The limit only keeps a failure from hanging: the games would run for years."""
    return any(condition() or time.sleep(0.05) for _ in range(600))


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGTERM, -signal.SIGTERM)],
)
def test_a_signal_stops_a_simulation_and_all_its_workers(tmp_path, send, number, status):
    rules = tmp_path / "endless.toml"
    rules.write_text('base = "kitty"\ntarget = 1000000000000')
    words = ["simulate", rules, "--jobs", "2", "--games", "1000000000", "--max-deals", "999999999"]
    with subprocess.Popen(
        [*COMMAND, *words],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as command:
        try:
            assert eventually(lambda: len(living(command.pid)) >= 3)
            time.sleep(1)  # For the workers to begin.
            send(command.pid, number)
            assert eventually(lambda: not living(command.pid))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)
        assert (command.wait(), b"Traceback" in command.stderr.read()) == (status, False)


def test_an_error_in_a_bot_or_in_making_a_rule_gives_status_2(run, tmp_path):
    (tmp_path / "crashing.py").write_text(
        "from bideuchre.house_rules import MustTrump\n"
        "class Bot:\n    def choose(self, view): return 1 / 0\n"
        "class Crashing(MustTrump):\n    def __init__(self): 1 / 0\n"
    )
    (tmp_path / "club.toml").write_text('house_rules = ["Crashing"]')
    record = 'Variant: Ontario\nRule: house_rules = ["Crashing"]\nContract: none'
    for command in ("rules club.toml", "check -", "simulate ontario --bots crashing:Bot"):
        result = run("--plugin", "crashing.py", *command.split(), stdin=record)
        assert (result.exit_code, "ZeroDivisionError" in result.output) == (2, True)
