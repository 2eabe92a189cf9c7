"""The few Protocol Buffers fields that a package needs read."""

from collections.abc import Iterator


def fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """Each field's number and value. Raises ValueError if the message is cut short."""
    position = 0
    while position < len(message):
        key, position = _varint(message, position)
        field, wire_type = divmod(key, 8)
        if wire_type == 0:
            value, position = _varint(message, position)
            yield field, value - 2**64 if value >= 2**63 else value  # an id may be negative
            continue
        length = 8 if wire_type == 1 else 4
        if wire_type == 2:
            length, position = _varint(message, position)
        if position + length > len(message):
            raise ValueError("a field does not end")
        yield field, message[position : position + length]
        position += length


def messages(message: bytes, field: int) -> list[bytes]:
    return [value for key, value in fields(message) if key == field and isinstance(value, bytes)]


def text(message: bytes, field: int) -> str:
    value = dict(fields(message)).get(field, b"")
    return value.decode() if isinstance(value, bytes) else ""


def number(message: bytes, field: int) -> int | None:
    value = dict(fields(message)).get(field)
    return value if isinstance(value, int) else None


def unpack(packed: bytes) -> Iterator[int]:
    """The numbers of a repeated field."""
    position = 0
    while position < len(packed):
        value, position = _varint(packed, position)
        yield value


def _varint(message: bytes, position: int) -> tuple[int, int]:
    """The number, and the position after it."""
    value = 0
    for shift, byte in enumerate(message[position : position + 10]):
        value |= (byte & 0x7F) << 7 * shift
        if byte < 0x80:
            return value, position + shift + 1
    raise ValueError("a number does not end")
