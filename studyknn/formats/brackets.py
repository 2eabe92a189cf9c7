"""Deletions written as `[text]`, as hashcards has them."""

import re

from studyknn.markup import cloze

_TOKEN = re.compile(
    r"""
      (?P<kept> !\[[^\[\]\n]*\]\([^()\n]*\)                 # a picture
              | \[[^\[\]\n]*\]\(https?://[^()\s]*\)         # a link
              | \\sqrt\[[^\[\]]*\]                          # LaTeX's own brackets
              | \\(?:left|right|[bB]igg?[lr]?)[\[\]]
              | \\\\\[[\d.]+(?:pt|mm|em|ex)\]
              | \[\] )
    | \\(?P<escaped>[\[\]])
    | [\[\]]
    """,
    re.VERBOSE,
)


def numbered(text: str) -> str:
    """The text with each outermost pair of brackets as a numbered deletion."""
    done: list[str] = []
    count = depth = position = start = 0
    for found in _TOKEN.finditer(text):
        done.append(text[position : found.start()])
        position = found.end()
        token = found["escaped"] or found[0]
        if found[0] == "[":
            start = start if depth else len(done)
            depth += 1
        elif found[0] == "]" and depth:
            depth -= 1
            if not depth:
                count += 1
                token = cloze.written((count,), "".join(done[start + 1 :]))
                del done[start:]
        done.append(token)
    return "".join(done) + text[position:]
