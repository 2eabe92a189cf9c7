"""The last step from HTML to card text: noncharacters, which stood for its forms, become markup.

So the words can be escaped without the markup, and show as they do in Anki.
"""

import re

from studyknn.formats.anki import deletions
from studyknn.markup import spans

EDGE = "\ufdd0"  # of a block
SPACE, BREAK = "\ufdd2", "\ufdd3"  # that must not collapse
BOLD, ITALIC, CODE = "\ufdd1", "\ufdd8", "\ufdd9"  # each at both ends
READY = "\ufdda"  # at both ends of what is card text already
LONE = "\ufddb"  # before a power or an index of one character
CELL = "\ufddc"  # between a table's cells

FORMULA = r"\\\((?:[^\\]|\\[^()])++\\\)|\\\[(?:[^\\]|\\[^\[\]])++\\\]"

_MOST_RUNS = 40  # of emphasis in a line, since each is tried by reading the line

_STYLES = re.compile(f"[{BOLD}{ITALIC}{CODE}]")
ANY_SIGN = re.compile(f"[{SPACE}{BREAK}{BOLD}{ITALIC}{CODE}{READY}{LONE}{CELL}]")
_PLAIN_EMPHASIS = re.compile(rf"([{BOLD}{ITALIC}])(?<!\S.)\w[\w '-]*(?<! )\1(?![^\s.,;:!?])")
_EDGES = re.compile(rf"(?:\n|[ {EDGE}]*) ?{EDGE}[ {EDGE}]*")
_LINE_ENDS = re.compile(f"([\n{EDGE}]+)")
_SPACES = " \u00a0" + SPACE


def in_lines(text: str) -> str:
    """With a line break wherever blocks meet, and space collapsed as in a browser."""
    if EDGE in text:
        text = _EDGES.sub("\n", text.strip(EDGE + " "))
    if "  " in text:
        text = re.sub(" +", " ", text)
    if "\n" in text:
        text = text.replace(" \n", "\n").replace("\n ", "\n")
    if "\n\n\n" in text:
        text = re.sub(r"\n{3,}", "\n\n", text)
    return text.strip(" \n")


def verbatim(text: str) -> str:
    return text.expandtabs(4).replace(" ", SPACE).replace("\n", BREAK)


def ready(card_text: str) -> str:
    return f"{READY}{card_text}{READY}"


def unstyled(text: str) -> str:
    return _STYLES.sub("", text)


def styled(text: str, sign: str) -> str:
    """Each line by itself, and not the space at its ends, as stars would need."""
    lines = _LINE_ENDS.split(text.replace(sign, ""))
    for at in range(0, len(lines), 2):
        line, words = lines[at], lines[at].strip(_SPACES)
        is_whole = words.count(deletions.OPEN) == words.count(deletions.CLOSE)
        if words and is_whole and CELL not in words and BREAK not in words:
            lines[at] = line.replace(words, f"{sign}{words}{sign}", 1)
    return "".join(lines)


def media(name: str, description: str = "") -> str:
    return ready(f"![{description}]({verbatim(name)})")


def finished(text: str) -> str:
    text = in_lines(text).replace("\u00a0", " ")
    if "[sound:" in text:
        text = re.sub(r"\[sound:([^\[\]\n]+)\]", lambda found: media(found[1]), text)
    if not ANY_SIGN.search(text):
        return spans.escaped(text).strip()
    if LONE in text:  # in 2^kn, the n would seem to be raised too
        text = re.sub(rf"{LONE}(.)(?=[\ufdd0-\ufddb]*+[^\W_])", r"(\1)", text).replace(LONE, "")
    if "\\" in text:
        text = re.sub(FORMULA, lambda found: unstyled(found[0]), text)
    if CODE in text:
        text = "\n".join(map(_with_code, text.split("\n")))
    parts = text.replace(SPACE, " ").split(READY)
    text = READY.join(parts[::2]).replace(BREAK, "\n")
    if "*" in text or "`" in text:  # they pair up, across emphasis and with it
        text = "\n".join(
            unstyled(line) if re.search("[*`]", line) else line for line in text.split("\n")
        )
    text = spans.escaped(text)
    if CELL in text:
        text = "\n".join(_table_row(line) if CELL in line else line for line in text.split("\n"))
    if len(parts) > 1:
        aside = iter(parts[1::2])
        text = re.sub(READY, lambda _: unstyled(next(aside)), text)
    if BOLD in text or ITALIC in text:
        text = "\n".join(map(_with_stars, text.split("\n")))
    return text.replace(BREAK, "\n").strip()


def _with_code(line: str) -> str:
    def code(found: re.Match[str]) -> str:
        if READY in found[1] or "`" in line:
            return found[1]
        # One backtick after a letter would start no code.
        follows_a_word = re.search(
            r"\w\Z", unstyled(found.string[max(0, found.start() - 4) : found.start()])
        )
        return ready(f"``{found[1]}``" if follows_a_word else f"`{found[1]}`")

    return re.sub(f"{CODE}([^{CODE}]*){CODE}", code, line.replace(CODE * 2, "")).replace(CODE, "")


def _table_row(line: str) -> str:
    return re.sub(rf"({FORMULA})|\|", lambda found: found[1] or r"\|", line).replace(CELL, "|")


def _with_stars(line: str) -> str:
    """Emphasis is dropped where its stars would be shown, as inside a word."""
    if BOLD not in line and ITALIC not in line:
        return line
    line = line.replace(BOLD * 2, "").replace(ITALIC * 2, "")
    if "*" not in line and not _STYLES.search(_PLAIN_EMPHASIS.sub("", line)):
        return line.replace(BOLD, "**").replace(ITALIC, "*")
    words = _words(unstyled(line))
    for sign, stars in ((BOLD, "**"), (ITALIC, "*")):
        parts = line.split(sign)
        line = parts[0]
        for at in range(1, len(parts), 2):
            inside, after = parts[at], "".join(parts[at + 1 : at + 2])
            starred = f"{line}{stars}{inside}{stars}{after}"
            fits = at < _MOST_RUNS and _words(unstyled(starred + "".join(parts[at + 2 :]))) == words
            line = starred if fits else line + inside + after
    return line


def _words(line: str) -> str:
    return spans.plain(deletions.filled(line))
