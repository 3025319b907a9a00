"""Which encoding a file's text is in. Most do not say, and those that do may be wrong."""

import re
from collections.abc import Sequence

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NATIONAL = ("gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252")
# In SGF or XML. Not Latin-1: it fits any bytes, and is declared because it is SGF's default.
_DECLARED = re.compile(rb"""(?:CA\[|encoding=["'])(?!(?i:iso.?8859.1|latin.?1)\])([-\w]{1,20})""")
# Moves far outnumber the letters of a name, and would outweigh them.
_LONG_ASCII = re.compile(rb"([\t-~]{4})[\t-~]+([\t-~]{4})")


def encoding_of(data: bytes, national: Sequence[str] = _NATIONAL) -> str:
    """Unicode if it fits, then what the file declares, then the likeliest of `national`."""
    import chardet
    from chardet.registry import lookup_encoding

    found = _DECLARED.search(data, 0, 2000)
    declared = found and lookup_encoding(found[1].decode())
    guesses = chardet.detect_all(
        _LONG_ASCII.sub(rb"\1\2", data),
        ignore_threshold=True,
        include_encodings=[*_UNICODE, *national, declared or "utf-8"],
        no_match_encoding="utf-8",
        compat_names=False,
    )
    fitting = [guess["encoding"] or "utf-8" for guess in guesses]
    return declared if declared and declared in fitting else fitting[0]
