"""Seeded draws that favour the rare values on which a bot may act."""

import hashlib
import random

from . import link

# Bound before `random` is patched.
_Generator = random.Random
_seed, _bits = _Generator.seed, _Generator.getrandbits

# A multiple of every modulus that a bot is likely to take.
ROUND_NUMBERS = [10**9 * 2**7 * 3**3 * 7, 10**6 * 63, 10**4 * 9, 5040, 1000, 100, 10]
FRACTIONS = 1 << 53
# Steady extremes must end, or a retry loop never would.
MOST_STEADY_DRAWS = 24


def seed_for(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=5).digest(), "big")


class Sampler:
    """The seed's lowest three bits give the manner: all low, all high, some rare, or fair."""

    def __init__(self, seed: int) -> None:
        self.seed, self.count = seed, 0
        self._source = _Generator.__new__(_Generator)
        _seed(self._source, seed)

    @staticmethod
    def numbered(number: int, *parts: object) -> "Sampler":
        """Sample 0 is fair, and the next two are the ends of the range. Weights need fair ones."""
        manner = number if number < 8 else (0, 3, 4, 5, 6, 7, 3, 4)[number % 8]
        return Sampler(seed_for(number, *parts) << 3 | (0 if link.settings.weights else manner))

    def fair(self, width: int) -> int:
        return _bits(self._source, width.bit_length() + 32) % width

    def below(self, width: int) -> int:
        self.count += 1
        manner = self.seed & 7
        if self.count <= MOST_STEADY_DRAWS:
            if manner in (1, 2):
                return 0 if manner == 1 else width - 1
            if manner == 3 or (manner == 4 and self.fair(2)):
                return self._rare(width)
        if manner in (4, 5) and not self.fair(16):
            return self._rare(width)
        return self.fair(width)

    def _rare(self, width: int) -> int:
        small = self.fair(1 << self.fair(5))
        kind = self.fair(6)
        if kind == 0:
            return small % width
        if kind == 1:
            return width - 1 - small % width
        if kind in (2, 3):
            tail = self.fair(max(1, width >> self.fair(width.bit_length())))
            return tail if kind == 2 else width - 1 - tail
        step = next((each for each in ROUND_NUMBERS if each < width), 1)
        return (self.fair(width) // step * step + (small if kind == 4 else 0)) % width
