"""The eight lines of a 3x3 grid. A set of cells or squares is a nine-bit mask."""

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINE_MASKS = tuple(sum(1 << index for index in line) for line in LINES)


def first_line(mask: int) -> tuple[int, int, int] | None:
    for line, line_mask in zip(LINES, LINE_MASKS, strict=True):
        if mask & line_mask == line_mask:
            return line
    return None
