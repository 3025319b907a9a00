"""Which format some data is in, by its content."""

import re
import unicodedata

from gomoku_app.records.api import Format
from gomoku_app.records.encoding import encoding_of
from gomoku_app.records.limits import MOST_BYTES, MOST_PLAIN_BYTES, check_size
from gomoku_app.records.reader import Reader

RENLIB_MARK = b"\xffRenLib\xff"
SGF_START = re.compile(r"\(\s*+(?:;|[A-Z]{1,2}\[)")

_HEAD = 20_000
_SWAP2 = r"^1\. \S+ \S+ 2\. \S+ (?:\S+ 3\. \S+ -- 4\. )?(?:black|white)"  # Copied without its tags.
_SIGNS = {
    Format.SGF: re.compile(rf"{SGF_START.pattern}|\A\s*+;\s*+[A-Z]{{1,2}}\["),
    Format.PSQ: re.compile(r"^[ \t]*+piskvorky\s*+[0-9]", re.IGNORECASE | re.MULTILINE),
    Format.PLAYOK: re.compile(rf'^[ \t]*+\[\w++ ++"|{_SWAP2}', re.MULTILINE),
}


def detect(data: bytes | str, reader: Reader) -> tuple[Format, bytes | str]:
    """The format, and the data as its module wants it: text with plain line ends, or bytes."""
    check_size(len(data), MOST_BYTES)
    if isinstance(data, bytes) and _is_renlib(data):
        check_size(len(data), MOST_PLAIN_BYTES)
        return Format.RENLIB, data
    text = data if isinstance(data, str) else reader.decode(data, encoding_of(data))
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if (found := _first_sign(text)) is Format.SGF:
        return found, text
    check_size(len(text), MOST_PLAIN_BYTES)
    if found:
        return found, text
    text = unicodedata.normalize("NFKC", text)
    check_size(len(text), MOST_PLAIN_BYTES)
    return _first_sign(text) or Format.MOVELIST, text


def _is_renlib(data: bytes) -> bool:
    """The oldest files have no header. They start at h8, and their flags are not text."""
    flags = data[1:_HEAD:2]
    headerless = data[:1] == b"\x78" and 0 in flags and any(flag & 0x40 for flag in flags)
    return data.startswith(RENLIB_MARK) or headerless


def _first_sign(text: str) -> Format | None:
    signs = {kind: sign.search(text, 0, _HEAD) for kind, sign in _SIGNS.items()}
    places = {kind: found.start() for kind, found in signs.items() if found}
    return min(places, key=places.__getitem__, default=None)
