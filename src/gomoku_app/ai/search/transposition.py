"""The transposition (or hash) table: what is known of positions that were searched before."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native


class TranspositionTable:
    """A key has two places of two words. The first keeps deep results, the second recent ones.

    Threads share it without a lock. The key is stored xor its entry, so that a place which two of
    them wrote at once matches neither.
    """

    def __init__(self, megabytes: float) -> None:
        pairs = 1 << max(8, int(megabytes * 2**20 / 32).bit_length() - 1)
        self._bytes = bytearray(32 * pairs)  # Soon used all over, so `zeroed_pages` is slower.
        self._words = native.words(self._bytes)
        self._mask = pairs - 1
        self._age = 0
        self.move = self.score = self.depth = self.bound = 0  # What `probe` found last.

    def new_search(self) -> None:
        """Let the next search replace the deep results of those before."""
        self._age = (self._age + 1) & 0xFF

    def share(self, other: "TranspositionTable") -> None:
        """Use the other's table from now on."""
        self._bytes, self._words = other._bytes, other._words
        self._mask, self._age = other._mask, other._age

    def probe(self, key: int) -> bool:
        place = (key & self._mask) * 4
        entry = self._entry(place, key) or self._entry(place + 2, key)
        if not entry:
            return False
        self.move = entry & 0xFFF
        self.bound = entry >> 12 & 3
        self.score = (entry >> 16 & 0xFFFF) - 0x8000
        self.depth = entry >> 32 & 0xFFFF
        return True

    def store(self, key: int, move: int, score: int, depth: int, bound: int) -> None:
        place = (key & self._mask) * 4
        deep = self._words[place + 1]
        is_worth_keeping = deep >> 48 == self._age and deep >> 32 & 0xFFFF > depth
        if is_worth_keeping and not self._entry(place, key):
            place += 2
        if move == c.NO_POINT:
            move = self._entry(place, key) & 0xFFF
        entry = self._age << 48 | depth << 32 | score + 0x8000 << 16 | bound << 12 | move
        self._words[place], self._words[place + 1] = key ^ entry, entry

    def _entry(self, place: int, key: int) -> int:
        """0 if the place holds another position's."""
        entry = self._words[place + 1]
        return entry if self._words[place] ^ entry == key else 0
