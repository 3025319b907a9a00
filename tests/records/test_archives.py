import gzip
import io
import tarfile
import zipfile

import pytest

from gomoku_app.records import limits, read
from tests.records.facts import line, lines, refusal, warnings


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_every_file_of_an_archive_is_read_or_named(pack):
    files = {
        "./a.sgf": b"(;B[hh])",
        "__MACOSX/._a.sgf": b"\0\5",
        "in/read me": b"Have fun",
        "in/b.txt.gz": gzip.compress(b"a1 a2"),
    }
    reading = read(pack(files), "club")
    assert (list(map(line, reading.records)), reading.skipped) == (["h8", "a1 a2"], 1)
    assert [text[:36] for text in warnings(reading)] == ["club/in/read me: There is no game in"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), "It is empty."),
        (zipped({"a": "h8"})[:-10], "cannot be unpacked"),
        (zipped({"a": "h8"}, zipfile.ZIP_STORED).replace(b"h8", b"h9"), "cannot be unpacked"),
        (gzip.compress(b"h8 i9")[:-9], "cannot be unpacked"),
        (zipped({"a": "h8"}, zipfile.ZIP_BZIP2), "unusual method"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d": "h8"})})})}), "inside others"),
    ],
    ids=range(6),
)
def test_an_archive_that_cannot_be_read_says_why(data, message):
    assert message in refusal(read, data)


@pytest.mark.parametrize(
    "pack",
    [
        lambda text: gzip.compress(text * 2),
        lambda text: zipped({"a": text, "b": text}),
        lambda text: tarred({"a": text, "b": text}),
    ],
)
def test_an_archive_that_unpacks_past_the_limit_is_refused(pack, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1_000_000)
    assert "unpacks to more than the limit of 1 MB" in refusal(read, pack(b"h8" + b" " * 600_000))


def test_the_limit_of_games_covers_a_whole_archive(monkeypatch):
    monkeypatch.setattr(limits, "MOST_GAMES", 2)
    assert lines(zipped(dict.fromkeys("ab", "h8"))) == ["h8", "h8"]
    assert "limit of 2 games" in refusal(read, zipped(dict.fromkeys("abc", "h8")))


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped({"inner": text})])
def test_archives_inside_an_archive_share_the_limit_and_no_game_is_read_first(pack, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1_000_000)
    monkeypatch.setattr("gomoku_app.records.formats.read", None)
    nested = zipped(dict.fromkeys("abc", pack(b"h8" + b" " * 400_000)))
    assert refusal(read, nested, "a.zip") == "a.zip: It unpacks to more than the limit of 1 MB."


def test_what_a_damaged_inner_archive_unpacked_counts_too(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1_000_000)
    cut = gzip.compress(b" " * 400_000)[:-4]
    assert "limit of 1 MB" in refusal(read, zipped(dict.fromkeys("abc", cut)))


def test_archives_inside_an_archive_share_the_limit_of_files(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 8)
    inner = tarred(dict.fromkeys("abc", b"h8"))
    assert len(lines(zipped({"a": inner}))) == 3
    assert "limit of 8 files" in refusal(read, zipped(dict.fromkeys("ab", inner)))


def test_the_bytes_of_a_tar_inside_gzip_count_once(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1_000_000)
    assert lines(tarred({"a": b"(;B[hh])" + b" " * 900_000})) == ["h8"]
