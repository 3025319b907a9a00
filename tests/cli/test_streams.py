import os
import subprocess
from pathlib import Path

import pytest

from tests.support.terminal import GOMOKU

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
REVIEW = "review a1b1 --size 3 --sgf out.sgf"


def run(line, folder, **options):
    command = ["sh", "-c", f'exec "$@" {line}', "sh", *GOMOKU]
    return subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.parametrize("line", ["show h8 >/dev/full", "show h8 >&-", "--help >/dev/full"])
def test_output_that_cannot_be_written_gets_one_message(line, tmp_path):
    done = run(line, tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("gomoku: The output cannot be written")


def test_a_review_writes_its_file_though_nobody_reads_its_output(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(REVIEW, tmp_path, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")
    assert (tmp_path / "out.sgf").read_text().startswith("(;FF[4]")


@pytest.mark.parametrize("redirection", ["2>/dev/full", "<&- >&- 2>&-"])
def test_a_warning_that_cannot_be_shown_stops_nothing(redirection, tmp_path):
    assert run(f"convert 'h8 {{a note}}' out.txt {redirection}", tmp_path).returncode == 0
    assert (tmp_path / "out.txt").read_text() == "h8\n"
