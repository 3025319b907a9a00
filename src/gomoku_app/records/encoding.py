"""Guesses the encoding of a file's text. Most files do not state it, and some state it wrongly."""

import re

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NATIONAL = ("gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252")
# SGF's declaration. Latin-1 and UTF-8 are left out, since programs write them whatever the bytes.
_DECLARED = re.compile(rb"CA\[(?!(?i:iso.?8859.1\]|latin.?1\]|utf))([-\w]{1,20})")
# Moves would outweigh the few letters of a name, so chardet is given only the ends of ASCII runs.
_LONG_ASCII = re.compile(rb"([\t-~]{4})[\t-~]+([\t-~]{4})")


def encoding_of(data: bytes) -> str:
    """Return chardet's choice among Unicode and the declared encoding, or else the usual ones."""
    import chardet
    from chardet.registry import lookup_encoding

    found = _DECLARED.search(data, 0, 2000)
    declared = lookup_encoding(found[1].decode()) if found else None
    guess = chardet.detect(
        # RenLib ends a comment's title with a backspace, which chardet takes for binary data.
        _LONG_ASCII.sub(rb"\1\2", data.replace(b"\b", b"\n")),
        include_encodings=[*_UNICODE, *([declared] if declared else _NATIONAL)],
        no_match_encoding=declared or "utf-8",
        compat_names=False,
    )
    return guess["encoding"] or "utf-8"
