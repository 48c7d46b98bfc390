"""A position's 64-bit key. Users store keys, so this definition never changes."""

from __future__ import annotations

from supertris._values.rules import Rules

MASK_64 = (1 << 64) - 1


def mix(word: int) -> int:
    """SplitMix64's finaliser: a bijection in which every bit affects every other."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & MASK_64
    word = (word ^ word >> 27) * 0x94D049BB133111EB & MASK_64
    return word ^ word >> 31


def position_key(rules: Rules, position: str) -> int:
    key, text = mix(rules._code), position.encode()
    for start in range(0, len(text), 8):
        key = mix(key ^ int.from_bytes(text[start : start + 8], "little"))
    return key
