"""A curve drawn in line characters."""


def strokes(start: int, end: int) -> dict[int, str]:
    """Return the character for each row of a column in which a curve goes from `start` to `end`."""
    if start == end:
        return {end: "─"}
    between = dict.fromkeys(range(min(start, end), max(start, end)), "│")
    return between | ({start: "╮", end: "╰"} if start < end else {start: "╯", end: "╭"})
