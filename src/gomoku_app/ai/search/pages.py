"""Memory for arrays that are sized for the longest game, and so mostly unused."""

import mmap


def zeroed_pages(size: int) -> mmap.mmap:
    """Return `size` bytes of zeros, which are page-aligned and take up memory only once used."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
