"""Bring each .po file up to date with the source, and compile it: `make catalogues`."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gomoku_app.language import CATALOGUES, LANGUAGES

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def messages_in_source() -> Catalog:
    """Return a catalogue of every message that the source marks for translation."""
    template = Catalog()
    for file, _line, message, _comments, _context in extract_from_dir(CATALOGUES.parent):
        template.add(message, locations=[(file, None)])
    return template


def po_path(language: str) -> Path:
    return CATALOGUES / language / "LC_MESSAGES" / "gomoku.po"


def catalogue(language: str) -> Catalog:
    """Read a language's .po file."""
    with po_path(language).open("rb") as file:
        return read_po(file, language)


def compiled(messages: Catalog) -> bytes:
    """Return a catalogue as the bytes of a .mo file."""
    data = BytesIO()
    write_mo(data, messages)
    return data.getvalue()


def main() -> None:
    for language in TRANSLATED:
        messages = catalogue(language)
        messages.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
        with po_path(language).open("wb") as file:
            write_po(file, messages, 100, no_location=True, sort_output=True, ignore_obsolete=True)
        po_path(language).with_suffix(".mo").write_bytes(compiled(catalogue(language)))
        missing = [message for message in messages if not any(message.string or ())]
        print(f"{language}: {len(messages)} messages, {len(missing)} to translate")


if __name__ == "__main__":
    main()
