"""SVG: what a file would do if it were opened, and drawing it within limits.

A few lines of SVG can ask for gigabytes, and resvg then ends its process. So this module is run
as a process of its own, which takes the text on standard input and gives a PNG.
"""

import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from xml.parsers import expat

_LONGEST_ENTITY = 200  # Illustrator names its addresses and styles so
_MOST_MEMORY = 250_000_000
_MOST_SECONDS = 5
_LARGEST_SIDE = 1600
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "mm": 3.78, "cm": 37.8, "in": 96, "em": 16, "ex": 8}


@dataclass
class Survey:
    width: float = 0  # in pixels; 0 if the file leaves it to its viewer
    runs_code: bool = False
    names_files: bool = False
    needs_browser: bool = False  # for HTML that has nothing to stand in for it
    has_text: bool = False


def survey(markup: str | bytes) -> Survey:
    """Raises ValueError for anything but plain, well-formed SVG."""
    found = Survey()
    open_tags: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2].lower()
        if not open_tags:
            if tag != "svg":
                raise ValueError("no SVG")
            found.width = _pixels(attributes.get("width", ""))
        found.runs_code |= tag in ("script", "foreignobject", "iframe", "embed", "object")
        found.needs_browser |= tag == "foreignobject" and open_tags[-1] != "switch"
        found.has_text |= tag == "text"
        for written, value in attributes.items():
            attribute = written.rpartition(":")[2].lower()
            found.runs_code |= attribute.startswith("on")
            found.runs_code |= "script:" in re.sub(r"\s", "", value).lower()
            if attribute == "href":
                found.names_files |= _names_a_file(tag, value)
        open_tags.append(tag)

    def instruction(target: str, data: str) -> None:
        found.runs_code |= target == "xml-stylesheet" and "text/css" not in data

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: open_tags.pop()
    parser.ProcessingInstructionHandler = instruction
    parser.EntityDeclHandler = _check_entity
    try:
        parser.Parse(markup, True)
    except (expat.ExpatError, LookupError) as error:
        raise ValueError(str(error)) from None
    return found


def to_png(markup: str, found: Survey, zoom: float) -> bytes | None:
    """None if it cannot be drawn within the limits."""
    width = min(max(1, round(found.width * zoom)), _LARGEST_SIDE) if found.width else _LARGEST_SIDE
    # -P keeps the working folder's files from being imported.
    command = [sys.executable, "-P", "-m", __name__, str(width), "text" * found.has_text]
    try:
        ran = subprocess.run(
            command, input=markup.encode(), capture_output=True, timeout=_MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        return None
    return ran.stdout


def _names_a_file(tag: str, address: str) -> bool:
    if tag == "image":  # for which resvg takes even "#a" as a file's name
        return not re.match(r"data:[^,#]*,", address)
    return tag in ("use", "feimage") and not re.match(r"#[^/\\]*\Z|data:[^,#]*,", address)


def _check_entity(name: str, is_parameter: bool, value: str | None, *rest: str | None) -> None:
    if is_parameter or value is None or len(value) > _LONGEST_ENTITY or re.search("[&<]", value):
        raise ValueError("an entity that could expand without bound, or read a file")


def _pixels(length: str) -> float:
    found = re.fullmatch(r"(\d{1,9}\.?\d*|\.\d+)([a-z]*)", length.strip())
    return float(found[1]) * _PIXELS_IN.get(found[2], 0) if found else 0


def _font(kind: str) -> str | None:
    """resvg drops text whose font it lacks, and on Linux it does not ask which there are."""
    if not shutil.which("fc-match"):
        return None
    command = ["fc-match", "-f", "%{family[0]}", kind]
    return subprocess.run(command, capture_output=True, text=True).stdout or None


def _draw(width: int, has_text: bool) -> None:
    import resvg_py

    sans, serif, mono = map(_font, ("sans-serif", "serif", "monospace")) if has_text else [None] * 3
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    picture = resvg_py.svg_to_bytes(
        svg_string=sys.stdin.buffer.read().decode(),
        width=width,
        height=_LARGEST_SIDE,
        dpi=96,
        skip_system_fonts=not has_text,
        font_family=sans,
        sans_serif_family=sans,
        serif_family=serif,
        monospace_family=mono,
    )
    sys.stdout.buffer.write(picture)


if __name__ == "__main__":
    _draw(int(sys.argv[1]), bool(sys.argv[2]))
