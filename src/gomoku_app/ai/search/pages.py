"""Memory for arrays that are sized for the longest game, and so mostly unused."""

import mmap


def zeroed_pages(size: int) -> mmap.mmap:
    """Unlike a bytearray it is aligned, and takes up memory only where it is used."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
