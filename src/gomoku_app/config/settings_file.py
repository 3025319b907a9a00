"""Reads and writes settings.toml. People edit it, so their comments and mistakes are kept."""

import tomllib
from dataclasses import asdict, replace
from enum import StrEnum
from pathlib import Path

from gomoku_app.config.settings import Settings
from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records.atomic import write_atomically

_LARGEST = 1 << 20


class SettingsFileProblem(Problem):
    UNREADABLE = N_(
        "{path} cannot be read ({cause}). It is left as it is, and the usual settings apply."
    )
    BAD_SETTING = N_("{path}: {key} = {value} is not valid, so the usual one applies.")
    UNKNOWN_SETTING = N_("{path}: there is no setting called {key}.")
    NOT_SAVED = N_("{path} cannot be written ({cause}). Your choices last until you quit.")


def load_settings(path: Path) -> tuple[Settings, list[GomokuError]]:
    """Return the settings in a file, and a warning for each thing in it that cannot be used.

    This never raises. The default stands in for whatever is missing or invalid.
    """
    try:
        table = tomllib.loads(_read(path))
    except (OSError, ValueError, RecursionError) as error:
        return Settings(), [_trouble(SettingsFileProblem.UNREADABLE, path, error)]
    usual = asdict(Settings())
    unknown = [key for key in table if key not in usual]
    notices = [
        GomokuError(SettingsFileProblem.UNKNOWN_SETTING, path=path, key=key) for key in unknown
    ]
    given = {key: table[key] for key in usual if key in table}
    settings, refused = _apply(given)
    for key in refused:
        notices.append(
            GomokuError(SettingsFileProblem.BAD_SETTING, path=path, key=key, value=given[key])
        )
    return settings, notices


def save_settings(path: Path, before: Settings, after: Settings) -> None:
    """Write the settings that differ between `before` and `after`, and leave the rest as it is.

    Another copy of the app therefore keeps its own changes.
    """
    import tomlkit  # It keeps comments, and is slow to import.

    old = asdict(before)
    changed = {key: value for key, value in asdict(after).items() if value != old[key]}
    try:
        document = tomlkit.parse(_read(path))
        for key, value in changed.items():
            document[key] = str(value) if isinstance(value, str) else value
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, tomlkit.dumps(document).encode())
    except (OSError, ValueError, tomlkit.exceptions.TOMLKitError) as error:
        raise _trouble(SettingsFileProblem.NOT_SAVED, path, error) from error


def _apply(given: dict[str, object]) -> tuple[Settings, list[str]]:
    """Return the settings with every valid one of the given values, and the keys of the others."""
    settings, waiting = Settings(), list(given)
    # Each key is tried twice, as it may be valid only after a later one: 3x3 needs connect 3.
    for key in 2 * list(given):
        try:
            value = _as_type_of(getattr(settings, key), given[key])
            settings = replace(settings, **{key: value}).checked()  # type: ignore[arg-type]
        except ValueError:
            continue
        waiting = [other for other in waiting if other != key]
    return settings, waiting


def _as_type_of(usual: object, value: object) -> object:
    """Convert a value from the file to the type of the default, or raise ValueError."""
    if isinstance(usual, str) and type(value) in (str, int):
        text = str(value).strip()
        if not isinstance(usual, StrEnum):
            return text
        return type(usual)({name.lower(): name for name in type(usual)}.get(text.lower(), text))
    if type(value) is not type(usual):
        raise ValueError(value)
    return value


def _read(path: Path) -> str:
    """Return the text of the settings file, or "" if there is none."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except FileNotFoundError:
        return ""
    if len(data) > _LARGEST:
        raise ValueError("> 1 MB")
    # Windows editors add a byte order mark, or save as UTF-16.
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


def _trouble(problem: SettingsFileProblem, path: Path, error: Exception) -> GomokuError:
    """Return the problem as an error that names the file and the system's cause."""
    return GomokuError(problem, path=path, cause=cause_of(error))
