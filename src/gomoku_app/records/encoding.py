"""Which encoding a file's text is in. Most do not say, and those that do may be wrong."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Not Latin-1: it fits any bytes, and programs declare it because it is SGF's default.
_DECLARED = re.compile(
    rb"CA\[((?:gb|big5|s(?:hift)?[-_]?jis|euc|koi8|cp|windows|iso-?8859-(?!1\]))[-\w]{0,12})\]",
    re.IGNORECASE,
)
# Half-width kana and private characters: what Chinese looks like when read as Shift-JIS.
_NOT_JAPANESE = re.compile("[\x80\uff61-\uff9f\ue000-\uf8ff]")
_NOT_WESTERN = re.compile(rb"[\x80-\x9f]|[\xa0-\xff]{3}|(?<![A-Za-z])[\xa0-\xff]{2}(?![a-z])")
_NOT_RUSSIAN = re.compile(rb"[\x80-\xa7\xa9-\xb7\xb9-\xbf]")


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return narrow_encoding_of(data)


def narrow_encoding_of(data: bytes) -> str:
    """For text in which ASCII stands for itself."""
    as_utf8 = data.decode(errors="replace")
    damaged = as_utf8.count("\ufffd")
    foreign = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    if damaged * 5 <= foreign or _decoded(data, "utf-8"):
        return "utf-8"
    if (declared := _DECLARED.search(data)) and _decoded(data, declared[1].decode()):
        return declared[1].decode()
    if not _NOT_WESTERN.search(data):
        return "cp1252"
    if _decoded(data, "gb2312"):
        return "gb18030"
    if (japanese := _decoded(data, "cp932")) and not _NOT_JAPANESE.search(japanese):
        return "cp932"
    if not _NOT_RUSSIAN.search(data):
        return "cp1251"
    choices = ("gb18030", "cp932", "utf-8", "cp1252")
    return min(choices, key=lambda choice: data.decode(choice, "replace").count("\ufffd"))


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (UnicodeError, LookupError):
        return ""
