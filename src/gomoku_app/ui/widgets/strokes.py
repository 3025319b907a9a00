"""A curve drawn in line characters."""


def strokes(start: int, end: int) -> dict[int, str]:
    """By row, the characters of one column in which the curve goes from one row to another."""
    if start == end:
        return {end: "─"}
    between = dict.fromkeys(range(min(start, end), max(start, end)), "│")
    return between | ({start: "╮", end: "╰"} if start < end else {start: "╯", end: "╭"})
