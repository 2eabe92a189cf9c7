"""The few Protocol Buffers fields that a package needs read."""

from collections.abc import Iterator


def fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """Each field's number and value. Raises ValueError if the message is cut short."""
    position = 0

    def varint() -> int:
        nonlocal position
        value = 0
        for shift, byte in enumerate(message[position : position + 10]):
            value |= (byte & 0x7F) << 7 * shift
            if byte < 0x80:
                position += shift + 1
                return value
        raise ValueError("a number does not end")

    while position < len(message):
        number, wire_type = divmod(varint(), 8)
        if wire_type == 0:
            yield number, varint()
            continue
        length = varint() if wire_type == 2 else 8 if wire_type == 1 else 4
        if position + length > len(message):
            raise ValueError("a field does not end")
        yield number, message[position : position + length]
        position += length


def text(message: bytes, number: int) -> str:
    value = dict(fields(message)).get(number, b"")
    return value.decode() if isinstance(value, bytes) else ""
