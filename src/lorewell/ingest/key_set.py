"""A set of item keys that stays small for a million files."""


class KeySet:
    """A set of item keys, at one bit for each."""

    def __init__(self) -> None:
        self._bits = bytearray()

    def add(self, key: int) -> None:
        """Add a key, growing the array to reach it."""
        byte, bit = divmod(key, 8)
        if byte >= len(self._bits):
            self._bits.extend(bytes(byte + 1 - len(self._bits)))
        self._bits[byte] |= 1 << bit

    def __contains__(self, key: int) -> bool:
        byte, bit = divmod(key, 8)
        return byte < len(self._bits) and bool(self._bits[byte] & (1 << bit))

    def __bool__(self) -> bool:
        return bool(self._bits)

    def issubset(self, other: "KeySet") -> bool:
        """Tell whether every key here is also in `other`."""
        own_bits = int.from_bytes(self._bits, "little")
        other_bits = int.from_bytes(other._bits, "little")
        return own_bits & ~other_bits == 0
