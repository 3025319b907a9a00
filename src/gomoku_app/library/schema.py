"""The library's tables, as a list of migrations. `migrations.py` says how to add one."""

from gomoku_app.library.migrations import Migration
from gomoku_app.library.old_progress import convert_progress
from gomoku_app.library.old_records import add_opening_steps, copy_events
from gomoku_app.library.results import copy_old_results

APPLICATION_ID = int.from_bytes(b"gmku")

# The games that count for the rating: finished here from an empty, full-sized board, without help.
# The referee's JSON has no spaces, and a quote in a name is escaped, so LIKE is exact.
_RATED_GAMES = """
    SELECT id AS game, saved_at, date, bot, moves,
        CASE winner WHEN you THEN 1.0 WHEN 'draw' THEN 0.5 ELSE 0.0 END AS score,
        CASE WHEN match NOT LIKE '%"opening":"free"%' THEN 0 WHEN you = 'black' THEN 1 ELSE -1 END
            AS first_move
    FROM games
    WHERE winner NOT NULL AND bot NOT NULL AND you NOT NULL AND aids = ''
        AND connect = 5 AND min(width, height) >= 13
        AND match LIKE '%"setup":{"black":[],"white":[]}%' AND match NOT LIKE '%"practice":true%'
"""
_NOTE_OLD_GAME = "BEGIN INSERT OR IGNORE INTO unindexed VALUES (old.id, old.sgf); END"
_NOTE_RESULT = f"BEGIN INSERT OR IGNORE INTO results {_RATED_GAMES} AND id = new.id; END"

MIGRATIONS: list[Migration] = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        # The large columns come last, so that listing the games does not read them.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            revision INTEGER NOT NULL DEFAULT 1,
            saved_at REAL NOT NULL,
            date TEXT NOT NULL,
            black TEXT NOT NULL,
            white TEXT NOT NULL,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            connect INTEGER NOT NULL,
            rule TEXT NOT NULL,
            moves INTEGER NOT NULL,
            winner TEXT,
            bot TEXT,
            you TEXT,
            aids TEXT NOT NULL,
            unfinished INTEGER NOT NULL,
            stones TEXT NOT NULL,
            match TEXT,
            sgf BLOB NOT NULL
        )""",
        "CREATE INDEX unfinished_games ON games (saved_at) WHERE unfinished",
        """CREATE TABLE progress (
            topic TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (topic, key)
        )""",
    ],
    [
        # A result stands even if its game is deleted, or taken back and played on.
        """CREATE TABLE results (
            game INTEGER PRIMARY KEY,
            saved_at REAL NOT NULL,
            date TEXT NOT NULL,
            bot TEXT NOT NULL,
            moves INTEGER NOT NULL,
            score REAL NOT NULL,
            first_move INTEGER NOT NULL,
            UNIQUE (saved_at, bot, moves, score, first_move)
        )""",
        f"INSERT OR IGNORE INTO results {_RATED_GAMES}",
        f"CREATE TRIGGER game_added AFTER INSERT ON games {_NOTE_RESULT}",
        f"CREATE TRIGGER game_changed AFTER UPDATE ON games {_NOTE_RESULT}",
    ],
    [
        "ALTER TABLE games ADD COLUMN opening TEXT",
        "CREATE INDEX games_by_time ON games (saved_at)",
        # Keys, moves and results are numbered as in positions.py.
        """CREATE TABLE positions (
            key INTEGER, move INTEGER, result INTEGER, game INTEGER,
            PRIMARY KEY (key, move, result, game)
        ) WITHOUT ROWID""",
        # The games that `positions` is behind with, and what each was when it was last indexed.
        # So neither this migration nor the saving of a move waits for the index.
        "CREATE TABLE unindexed (game INTEGER PRIMARY KEY, sgf BLOB)",
        "INSERT INTO unindexed SELECT id, NULL FROM games",
        """CREATE TRIGGER index_added AFTER INSERT ON games
            BEGIN INSERT INTO unindexed VALUES (new.id, NULL); END""",
        f"CREATE TRIGGER index_changed AFTER UPDATE OF sgf ON games {_NOTE_OLD_GAME}",
        f"CREATE TRIGGER index_deleted AFTER DELETE ON games {_NOTE_OLD_GAME}",
    ],
    [
        # From here on, `results.py` decides which games are rated.
        "DROP TRIGGER game_added",
        "DROP TRIGGER game_changed",
        "ALTER TABLE results RENAME TO old_results",
        """CREATE TABLE results (
            key TEXT PRIMARY KEY,
            saved_at REAL NOT NULL,
            date TEXT NOT NULL,
            bot TEXT NOT NULL,
            score REAL NOT NULL,
            first_move INTEGER NOT NULL
        )""",
        copy_old_results,
        convert_progress,
        "DROP TABLE old_results",
        """UPDATE games SET match = json_set(match, '$.token', lower(hex(randomblob(8))))
            WHERE unfinished AND json_valid(match)""",
        add_opening_steps,
    ],
    [
        "ALTER TABLE games ADD COLUMN event TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN round TEXT NOT NULL DEFAULT ''",
        copy_events,
        "CREATE INDEX games_with_events ON games (event, round) WHERE event != ''",
    ],
]
