"""One expert of the network, as `cpp/src/search/weights.hpp` lays it out, in floating point."""

import numpy as np

from supertris import Move
from train.symmetry import SQUARES, Images, Shared, joined, units, unmoved

Model = dict[str, Shared]

# The matrices, whose last two axes are their inputs and their outputs.
LAYERS = ("coder", "placements", "first", "second")


def _rows_and_columns() -> Images:
    """Of the words of crowded rows and columns. A quarter turn makes a row a column."""
    images = unmoved(64)
    for k, line, mask in np.ndindex(8, 18, 3):
        ends = (Move.at(line, at) if line < 9 else Move.at(at, line - 9) for at in (0, 8))
        first, last = (end.transformed(k) for end in ends)
        image = first.row if first.row == last.row else 32 + first.col
        images[k, 32 * (line // 9) + 9 * mask + line % 9] = 9 * mask + image
    return images


def _word(masks: int) -> Images:
    """Of a word of `features.hpp` that has that many masks of nine bits, and then flags."""
    return joined(*[SQUARES] * masks, unmoved(32 - 9 * masks))


def random_model() -> Model:
    """Biases start most units inside the range that they are clipped to."""
    encoder, code, lanes, first, second = map(units, (64, 32, 64, 32, 32))
    overview = joined(_word(2), _rows_and_columns(), _word(3))
    rules, targets = unmoved(7), joined(SQUARES, unmoved(1))
    return {
        "encoder": Shared(joined(_word(3), _word(3)), encoder, spread=0.14),
        "encoder_bias": Shared(encoder, mean=0.3),
        "coder": Shared(encoder, code, spread=0.09),
        "coder_bias": Shared(code, mean=0.3),
        "placements": Shared(joined(SQUARES, SQUARES), code, lanes, spread=0.03),
        "overview": Shared(joined(overview, overview), lanes, spread=0.05),
        "rules": Shared(rules, lanes),
        "targets": Shared(targets, lanes, mean=0.3),
        "first": Shared(targets, joined(lanes, lanes), first, spread=0.04),
        "first_bias": Shared(targets, first, mean=0.4),
        "second": Shared(first, second, spread=0.12),
        "second_bias": Shared(rules, second, mean=0.2),
        "output": Shared(second, spread=0.3),
        "shortcut": Shared(first, spread=0.1),
    }
