"""A formula on as many rows as it needs. Scripts and limits are in the one-line form."""

from xml.etree.ElementTree import Element

from studyknn.markup.typeset import boxes, one_line, signs, tables
from studyknn.markup.typeset.boxes import Box, beside, padded, stacked, text
from studyknn.markup.typeset.grouping import BARS, LIMITS, SCRIPTS, items, sign
from studyknn.markup.typeset.signs import LOWERED, RAISED, marked, small
from studyknn.markup.typeset.spacing import OPERANDS, Role, is_accented, is_large, spaced


def box(node: Element) -> Box:
    return _marked(_box(node), node)


def _marked(drawn: Box, node: Element) -> Box:
    return Box(tuple(marked(row, node) for row in drawn.rows), drawn.baseline)


def _box(node: Element) -> Box:
    if node.tag == "mrow":
        return _row(node)
    if node.tag == "fenced":
        return _fenced(node)
    if node.tag == "mfrac":
        return _fraction(node)
    if node.tag in ("msqrt", "mroot"):
        return _root(node)
    if node.tag in SCRIPTS:
        return _scripted(node)
    if node.tag in LIMITS:
        return _accented(node) if is_accented(node) else _with_limits(node)
    if node.tag == "mtable":
        return _table(node)
    if node.tag == "menclose":
        name, inside = one_line.enclosure(node), box(node[0])
        return boxes.framed(inside) if name == "boxed" else _named(name, inside)
    return text(one_line.line(node))


def _row(node: Element) -> Box:
    row = spaced(list(node))
    drawn = [box(item.node) for item in row]
    whole = beside(*drawn) if any(sign(item.node) in BARS for item in row) else text("")
    pieces: list[Box] = []
    for at, (item, piece) in enumerate(zip(row, drawn, strict=True)):
        gap = item.gap
        if at and item.role is not Role.COMMA:
            last = row[at - 1]
            # A rule would run into a minus or another rule, and a name into the letter before it.
            if {last.node.tag, item.node.tag} & {"mfrac", "mtable"}:
                gap = max(gap, 1)
            start = piece.rows[piece.baseline]
            if last.role in OPERANDS and one_line.stands_apart(item.node, start):
                gap = max(gap, 1)
            if last.node.tag in ("msqrt", "mroot") and item.role in OPERANDS:
                gap = max(gap, 1)
                if pieces[-1].height == 1:  # a bar must show where it ends
                    pieces[-1] = _marked(_with_bar(last.node), last.node)
        if sign(item.node) in BARS and item.node.get("stretchy") == "true" and whole.height > 2:
            piece = _marked(boxes.fence(sign(item.node), whole), item.node)
        pieces += [text(" " * gap), piece] if gap else [piece]
    return beside(*pieces)


def _fenced(node: Element) -> Box:
    opening, content, closing = node
    is_braced = bool({sign(opening), sign(closing)} & {"{", "}"})
    inside = box(content)
    has_table = any(each.tag == "mtable" for each in items(content))
    if inside.height == 2 and has_table and is_braced:  # a brace needs a row for its point
        inside = Box((inside.rows[0], "", inside.rows[1]), 1)
    # One script on a row of its own is no reason to grow.
    size = inside if has_table or inside.height > 2 else text("")
    left, right = (_marked(boxes.fence(sign(end), size), end) for end in (opening, closing))
    if has_table and is_braced:
        before, after = (text(" " if sign(end) else "") for end in (opening, closing))
        inside = beside(before, inside, after)
    return beside(left, inside, right)


def _fraction(node: Element) -> Box:
    top, bottom = map(box, node)
    width = max(top.width, bottom.width, 1)
    if node.get("linethickness") == "0":
        return stacked([top, text(""), bottom], 1)
    if any(each.tag == "mfrac" for part in node for each in items(part)):
        width += 2  # the main rule is the longest
    return stacked([top, text("─" * width), bottom], 1)


def _root(node: Element) -> Box:
    if node.tag == "msqrt" and one_line.is_short_root(node):
        return text(one_line.line(node))
    return _with_bar(node)


def _with_bar(node: Element) -> Box:
    root = boxes.under_root(box(node[0]))
    if node.tag == "msqrt":
        return root
    index = one_line.line(node[1], tight=True)
    raised = small(index, RAISED)
    if root.height == 2 and raised:
        return beside(text(raised), root)
    return beside(Box((*[""] * (root.height - 2), index, ""), root.baseline), root)


def _scripted(node: Element) -> Box:
    base = box(node[0])
    if one_line.needs_brackets_under_script(node):
        base = _named("", base)
    low, high = one_line.scripts_of(node)
    below, above = small(low, LOWERED), small(high, RAISED)
    top, bottom = _right_edge(base)
    rows = [""] * (base.height + 2)  # with a spare one above and below
    if below is not None and above is not None and not is_large(node[0]):
        rows[bottom + 1] += below
        rows[top + 1] += above
    else:
        rows[bottom + 2] = low
        if above and set(signs.unmarked(above)) <= set("′″‴"):
            rows[top + 1] = above
        else:
            rows[top] = high
    first, last = 0 if rows[0] else 1, len(rows) if rows[-1] else -1
    return beside(base, Box(tuple(rows[first:last]), base.baseline + 1 - first))


def _right_edge(base: Box) -> tuple[int, int]:
    """The first and the last row that a script can stand against."""
    widths = [text(signs.unmarked(row).rstrip()).width for row in base.rows]
    if signs.unmarked(base.rows[0]).rstrip().endswith("╲"):
        return 0, base.height - 1  # an angle bracket, which only its tip takes to the edge
    reaching = [at for at, width in enumerate(widths) if width == max(widths)]
    return min(reaching[0], base.baseline), max(reaching[-1], base.baseline)


def _accented(node: Element) -> Box:
    base = box(node[0])
    if base.height == 1 and (letter := signs.with_accent(base.rows[0], node)):
        return text(letter)
    name, width = signs.accent(node)[0], base.width
    middle = "─" * (width - 2)
    if name == "bar":
        return stacked([text("_" * width), base], 1)
    if name == "vec":
        return stacked([text("─" * (width - 1) + "→"), base], 1)
    if name == "overbrace":
        return stacked([text(f"╭{middle}╮"), base], 1)
    if name == "underbrace":
        return stacked([base, text(f"╰{middle}╯")], 0)
    if name == "underline":
        return stacked([base, text("‾" * width)], 0)
    return _named(name, base)


def _named(name: str, inside: Box) -> Box:
    return beside(text(name), boxes.fence("(", inside), inside, boxes.fence(")", inside))


def _with_limits(node: Element) -> Box:
    low, high = one_line.scripts_of(node)
    above = [text(high)] if high else []
    below = list(map(text, one_line.lines(node[1], tight=True))) if low else []
    return stacked([*above, box(node[0]), *below], len(above))


def _table(node: Element) -> Box:
    rows = tables.rows(node)
    if not rows:
        return text("")
    drawn = [[box(cell.node) for cell in row.cells] for row in rows]
    columns = max(rows, key=lambda row: len(row.cells)).cells
    widths = [max(row[at].width for row in drawn if at < len(row)) for at in range(len(columns))]
    lines = [_table_row(row, columns, widths, tables.is_alignment(node)) for row in drawn]
    is_airy = any(line.height > 1 for line in lines)
    whole = list(lines[0].rows)
    for row, line in zip(rows[1:], lines[1:], strict=True):
        if row.ruled_above:
            whole.append("─" * line.width)
        elif is_airy:
            whole.append("")
        whole += line.rows
    return Box(tuple(whole), lines[0].baseline if len(lines) == 1 else (len(whole) - 1) // 2)


def _table_row(
    cells: list[Box], columns: list[tables.Cell], widths: list[int], is_alignment: bool
) -> Box:
    whole = beside(*cells)
    pieces: list[Box] = []
    for at, (column, width) in enumerate(zip(columns, widths, strict=True)):
        pieces.append(padded(cells[at] if at < len(cells) else text(""), width, column.side))
        if at + 1 == len(columns):
            break
        if column.ruled_after:
            pieces.append(Box((" │ ",) * whole.height, whole.baseline))
        elif is_alignment:
            pieces.append(text("   " if at % 2 else " "))
        else:
            pieces.append(text("  "))
    return beside(*pieces)
