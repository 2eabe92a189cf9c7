"""Pixels in kitty's graphics protocol, placed at the cursor.

Its Unicode placeholders would scroll by themselves, but older terminals say yes and print them.
"""

from base64 import b64encode
from io import BytesIO

from PIL import Image

_CHUNK = 4096


def encode(picture: Image.Image, number: int) -> str:
    file = BytesIO()
    picture.save(file, "png", compress_level=1)
    data = b64encode(file.getvalue()).decode()
    chunks = []
    for start in range(0, len(data), _CHUNK):
        # q=2 asks for no reply, and C=1 keeps the cursor where it is.
        keys = f"a=T,f=100,i={number},C=1,q=2" if start == 0 else "q=2"
        more = int(start + _CHUNK < len(data))
        chunks.append(f"\x1b_G{keys},m={more};{data[start : start + _CHUNK]}\x1b\\")
    return "".join(chunks)


def delete(number: int) -> str:
    """From the screen and from the terminal's memory."""
    return f"\x1b_Ga=d,d=I,i={number},q=2\x1b\\"
