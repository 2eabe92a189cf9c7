"""A formula on one line, with the brackets that keep its meaning."""

import re
from xml.etree.ElementTree import Element

from studyknn.markup.typeset import signs, tables
from studyknn.markup.typeset.grouping import CLOSING, LIMITS, OPENING, SCRIPTS, items, sign
from studyknn.markup.typeset.parsing import TOKENS, Refused
from studyknn.markup.typeset.signs import LOWERED, RAISED, marked, small, unmarked
from studyknn.markup.typeset.spacing import OPERANDS, Item, Role, core, is_accented, spaced

_ROOTS = {"": "√", "3": "∛", "4": "∜"}
_ENDS_IN_SCRIPT = re.compile(r"[_^](?:[^()\s]+|\(.*\))$")
_DIFFERENTIAL = re.compile("[d∂]\\w[\u0300-\u030c]?[²³ⁿ₀-₉ᵢⱼₖ]*")
_IN_BARS = re.compile(r"([|‖])[^|‖]+\1[⁰¹²³⁴-⁹₀-₉]*")


def line(node: Element, *, tight: bool = False) -> str:
    return marked(_line(node, tight), node)


def lines(node: Element, *, tight: bool = False) -> list[str]:
    """As `line`, but several equations have a line each."""
    if node.tag != "mtable":
        return [line(node, tight=tight)]
    return [_table_row(row, node, tight) for row in tables.rows(node)]


def scripts_of(node: Element) -> tuple[str, str]:
    """What stands below and above the node's base."""
    written = [line(script, tight=True) for script in node[1:]]
    if node.tag in ("msup", "mover"):
        return "", written[0]
    return written[0], "".join(written[1:])


def needs_brackets_under_script(node: Element) -> bool:
    """(x²)³ is not x²³, nor (√x)² √x²."""
    base = node[0]
    if base.tag == "mrow" and len(base):
        base = base[-1]
    if base.tag == "msup" and sign(base[1]) in ("′", "″", "‴"):
        return False
    if base.tag == "msub":
        return node.tag != "msup"
    return base.tag in ("mfrac", "msqrt", "mroot", "msup", "msubsup")


def stands_apart(node: Element, text: str) -> bool:
    """Whether it starts with a script, or a name like "hat", that is no part of what precedes."""
    if node.tag == "mroot" or (node.tag in SCRIPTS and not any(node[0].itertext())):
        return not text.startswith("(")
    return core(node).tag in ("menclose", *LIMITS) and bool(re.match(r"[a-z]{3}", unmarked(text)))


def is_short_root(root: Element) -> bool:
    """Whether it is of one letter or number, and needs neither bar nor brackets: √2, √dₖ."""
    inside = root[0]
    if inside.tag == "msub" and inside[1].text in LOWERED:
        inside = inside[0]
    return inside.tag == "mn" or (inside.tag == "mi" and signs.is_one_sign(inside.text or ""))


def enclosure(node: Element) -> str:
    notation = node.get("notation", "")
    if notation != "box" and "strike" not in notation:
        raise Refused(notation)
    return "boxed" if notation == "box" else "cancel"


def _line(node: Element, tight: bool) -> str:
    if node.tag in TOKENS or node.tag == "space":
        return node.text or ""
    if node.tag == "mrow":
        return _row(spaced(list(node), tight=tight), tight)
    if node.tag == "fenced":
        return _fenced(node, tight)
    if node.tag == "mfrac":
        return _fraction(node, tight)
    if node.tag in ("msqrt", "mroot"):
        return _root(node, tight)
    if node.tag in SCRIPTS:
        return _scripted(node, tight)
    if node.tag in LIMITS:
        return _with_limits(node, tight)
    if node.tag == "mtable":
        return _table(node, tight)
    if node.tag == "menclose":
        return f"{enclosure(node)}({line(node[0], tight=tight)})"
    raise Refused(node.tag)


def _row(row: list[Item], tight: bool) -> str:
    whole = last_text = ""
    for at, item in enumerate(row):
        last = row[at - 1] if at else None
        following = row[at + 1] if at + 1 < len(row) else None
        text, gap = line(item.node, tight=tight), item.gap
        if last and _is_mixed_number(last.node, item.node) and not _binds(following, after=True):
            gap = 1
        elif _runs_into_neighbours(last, item, following, unmarked(text)):
            text = f"({text})"
            if last and last.role is Role.WORD and core(last.node).tag == "mi":
                gap = 0
        if last and _would_join(last, unmarked(last_text), item, unmarked(text)):
            gap = max(gap, 1)
        whole += " " * gap + text
        last_text = text
    return whole


def _is_mixed_number(whole: Element, part: Element) -> bool:
    """Two and a half, which brackets would turn into a product."""
    return whole.tag == "mn" and part.tag == "mfrac" and all(each.tag == "mn" for each in part)


def _runs_into_neighbours(last: Item | None, item: Item, following: Item | None, text: str) -> bool:
    """1/2x, √23 and a³√x would each be misread."""
    before, after = _binds(last, after=False), _binds(following, after=True)
    if item.node.tag == "mfrac":
        return before or after
    after = after and not text.endswith(")")
    if item.node.tag == "mroot":
        return after or (before and item.node[1].text not in _ROOTS)
    if item.node.tag == "mtable":
        return last is not None or (following is not None and following.node.text not in (".", ","))
    return item.node.tag == "msqrt" and after


def _binds(neighbour: Item | None, *, after: bool) -> bool:
    """Whether it could be read as part of a fraction or a root beside it."""
    if neighbour is None:
        return False
    written = neighbour.node.text or ""
    if neighbour.role is Role.SLASH or written == "÷":
        return True
    if neighbour.node.tag == "mtext" and " " in written:
        return False  # prose
    if after:
        if neighbour.gap > 1 or written == ".":
            return False
        return neighbour.role in (*OPERANDS, Role.LARGE, Role.PREFIX)
    return neighbour.role in OPERANDS or written in ("∂", "∇")


def _would_join(last: Item, last_text: str, item: Item, text: str) -> bool:
    """Whether a script or a name would seem to go on into its neighbour."""
    if last.node.tag in SCRIPTS + LIMITS and (script := _ENDS_IN_SCRIPT.search(last_text)):
        if item.role is Role.COMMA or item.node.text == ".":
            return False
        is_call = script[0].startswith("_") and "^" not in script[0] and text.startswith(("(", "["))
        return not is_call and sign(core(item.node)) not in ("|", "‖")
    return last.role in OPERANDS and stands_apart(item.node, text)


def _fenced(node: Element, tight: bool) -> str:
    opening, inside, closing = node
    if inside.get("linethickness") == "0" and sign(opening) == "(":
        top, bottom = (_term(each, line(each, tight=tight)) for each in inside)
        return f"({top} choose {bottom})"
    start, text, end = line(opening), line(inside, tight=tight), line(closing)
    if start and end:
        return start + text + end
    # With one fence or none, show how far it reaches.
    if inside.tag == "mtable" and sign(opening) + sign(closing) in ("{", "}"):
        return f"{{{text}}}"
    is_half_open = sign(opening) in OPENING or sign(closing) in CLOSING
    if inside.tag != "mtable" and (is_half_open or _is_factor(inside, text)):
        return start + text + end
    return f"{start}({text}){end}"


def _fraction(node: Element, tight: bool) -> str:
    top, bottom = (line(each, tight=tight) for each in node)
    if node.get("linethickness") == "0":
        return f"{top}; {bottom}"
    is_derivative = unmarked(top)[:1] in ("d", "∂") and _DIFFERENTIAL.fullmatch(unmarked(bottom))
    if not is_derivative and not _is_factor(node[1], bottom):
        bottom = f"({bottom})"
    return f"{_term(node[0], top)}/{bottom}"


def _term(node: Element, text: str) -> str:
    """In brackets, unless it is a product with nothing that could take in what follows."""
    row = spaced(items(node))
    is_product = all(
        item.role in OPERANDS or (at == 0 and item.node.text in ("∂", "−"))
        for at, item in enumerate(row)
    )
    is_open = any(item.gap or item.node.tag in ("mfrac", "mtable") for item in row)
    holds_together = (is_product and not is_open) or _is_factor(node, text)
    return text if row and holds_together and _ends_closed(row[-1].node, text) else f"({text})"


def _ends_closed(last: Element, text: str) -> bool:
    """e^θ/2 and √x/2 leave it open where the script or the root ends."""
    if last.tag in ("msqrt", "mroot"):
        return unmarked(text)[-1].isdigit() or unmarked(text).endswith(")")
    if last.tag in SCRIPTS:
        return not re.search(r"\^[^()\s]+$", text)
    return last.tag != "mtext" or " " not in text or _is_blank(text)


def _is_factor(node: Element, text: str) -> bool:
    """Whether it holds together by itself: x², n!, (a + b), |x|, sin(x)."""
    row = spaced(items(node))
    if _IN_BARS.fullmatch(unmarked(text)) or _is_blank(text):
        return True
    if len(row) == 2 and row[1].node.text == "!":
        row.pop()
    if len(row) == 2 and _is_call(row[0], row[1].node):
        row.pop(0)
    if len(row) != 1 or row[0].role not in OPERANDS:
        return False
    base = core(row[0].node)
    if base.tag == "fenced":
        return bool(sign(base[0]) and sign(base[2]))
    return base.tag not in ("mfrac", "mtable", "mrow") and " " not in (base.text or "")


def _is_call(name: Item, argument: Element) -> bool:
    """P(B) is one, but p(1 − p) is a product."""
    if argument.tag != "fenced":
        return False
    is_sum = any(sign(each) in ("+", "−") for each in items(argument[1]))
    is_function = re.fullmatch("[A-Zfghpq]", core(name.node).text or "") and not is_sum
    return name.role is Role.WORD or bool(is_function and name.node.tag in ("mi", "msub"))


def _root(node: Element, tight: bool) -> str:
    inside = line(node[0], tight=tight)
    index = line(node[1], tight=True) if node.tag == "mroot" else ""
    radical = _ROOTS.get(index)
    if radical is None:
        raised = small(index, RAISED)
        if raised is None:
            return f"root({index}, {inside})"
        radical = raised + "√"
    is_bracketed = node[0].tag == "fenced" and sign(node[0][0]) + sign(node[0][2]) == "()"
    if is_bracketed or _is_blank(inside) or is_short_root(node):
        return radical + inside
    return f"{radical}({inside})"


def _scripted(node: Element, tight: bool) -> str:
    base = line(node[0], tight=tight)
    if needs_brackets_under_script(node) or (node[0].tag == "msub" and "_" in base):
        base = f"({base})"
    low, high = scripts_of(node)
    below, above = small(low, LOWERED), small(high, RAISED)
    if below is None and above is not None:
        return base + above + "_" + _script(low, node[1])  # s_y² would square the y
    if below is None:
        below = "_" + _script(low, node[1])
    if above is None:
        above = "^" + _script(high, node[-1])
    return base + below + above


def _script(text: str, node: Element) -> str:
    is_whole = node.tag in TOKENS and unmarked(text).replace(".", "").isalnum()
    return text if is_whole or _is_blank(text) or signs.is_one_sign(text) else f"({text})"


def _is_blank(text: str) -> bool:
    """As a deletion leaves: […]."""
    return bool(re.fullmatch(r"\[[^\[\]]*\]", unmarked(text)))


def _with_limits(node: Element, tight: bool) -> str:
    if is_accented(node):
        base = line(node[0], tight=tight)
        return signs.with_accent(base, node) or f"{signs.accent(node)[0]}({base})"
    if is_accented(node[0]) and signs.accent(node[0])[0].endswith("brace"):
        label = ", ".join(line(each, tight=tight) for each in node[1:])
        return f"{signs.accent(node[0])[0]}({line(node[0][0], tight=tight)}, {label})"
    if not any(any(limit.itertext()) for limit in node[1:]):
        return line(node[0], tight=tight)
    if all(item.role is Role.FACTOR for item in spaced(items(node[0]))):  # it would be a power
        low, high = scripts_of(node)
        text = line(node[0], tight=tight)
        text = f"underset({low}, {text})" if low else text
        return f"overset({high}, {text})" if high else text
    return _scripted(node, tight)


def _table(node: Element, tight: bool) -> str:
    whole = ""
    for row in tables.rows(node):
        text = _table_row(row, node, tight)
        if whole and tables.is_alignment(node) and unmarked(text).startswith(tuple("=≈≤≥<>≡∝")):
            whole += " "
        elif whole:
            whole = re.sub(r"(?<!\.)[,;]$", "", whole) + "; "
        whole += text
    return whole


def _table_row(row: tables.Row, table: Element, tight: bool) -> str:
    texts = [line(cell.node, tight=tight) for cell in row.cells]
    if tables.is_alignment(table):
        halves = [" ".join(filter(None, texts[at : at + 2])) for at in range(0, len(texts), 2)]
        return "  ".join(filter(None, halves))
    whole = ""
    for at, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
        has_comma = any(item.role is Role.COMMA for item in spaced(items(cell.node))[:-1])
        whole += f"({text})" if has_comma and len(texts) > 1 and cell.side != "left" else text
        if at + 1 < len(texts):
            whole += " | " if cell.ruled_after else " " if text.endswith(",") else ", "
    return whole
