"""The transposition (or hash) table: what is known of positions that were searched before."""

from gomoku_app.ai.search import native
from gomoku_app.ai.search.pages import zeroed_pages


class TranspositionTable:
    """A hash table of search results, in buckets of four entries that fill a cache line.

    Threads share it without a lock. An entry is two words, and the key is stored xor the data, so
    an entry that two threads wrote at once matches neither key.
    """

    def __init__(self, megabytes: float) -> None:
        buckets = 1 << max(7, int(megabytes * 2**20 / 64).bit_length() - 1)
        self._bytes = zeroed_pages(64 * buckets)
        self._words = native.words(self._bytes)
        for word in range(0, 8 * buckets, 512):
            self._words[word] = 0  # A page that is read before it is written is mapped twice.
        self._mask = buckets - 1
        self._age = 0
        self.move = self.score = self.depth = self.bound = 0  # What `probe` found last.

    def new_search(self) -> None:
        """Let the next search replace the deep results of those before."""
        self._age = (self._age + 1) & 0xFF

    def share(self, other: "TranspositionTable") -> None:
        """Use the other's table from now on."""
        self._bytes, self._words = other._bytes, other._words
        self._mask, self._age = other._mask, other._age

    def salted(self, key: int, salt: int) -> int:
        """Return another key for the same position, which falls in the same bucket."""
        return key ^ salt << 40

    def prefetch(self, key: int) -> None:
        """Start to load this key's bucket into the processor's cache."""
        native.prefetch(self._words, (key & self._mask) * 8)

    def probe(self, key: int) -> bool:
        """Tell whether the key has an entry. If so, set `move`, `score`, `depth` and `bound`."""
        first = (key & self._mask) * 8
        for place in range(first, first + 8, 2):
            entry = self._words[place + 1]
            if self._words[place] ^ entry == key and entry:
                self.move = entry & 0xFFF
                self.bound = entry >> 12 & 3
                self.score = (entry >> 16 & 0xFFFF) - 0x8000
                self.depth = entry >> 32 & 0xFFFF
                return True
        return False

    def store(self, key: int, move: int, score: int, depth: int, bound: int) -> None:
        """Store a result over the same key's, or else over the bucket's least valuable one.

        That is the shallowest, and one from an earlier search goes first.
        """
        first = (key & self._mask) * 8
        chosen, least = first, 1 << 17
        for place in range(first, first + 8, 2):
            entry = self._words[place + 1]
            if self._words[place] ^ entry == key:
                chosen, move = place, move or entry & 0xFFF
                break
            worth = (entry >> 32 & 0xFFFF) + (1 << 16 if entry and entry >> 48 == self._age else 0)
            if worth < least:
                chosen, least = place, worth
        entry = self._age << 48 | depth << 32 | score + 0x8000 << 16 | bound << 12 | move
        self._words[chosen], self._words[chosen + 1] = key ^ entry, entry
