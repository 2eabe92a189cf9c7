"""Anki's older tags, whose LaTeX it has typeset as a picture, as the HTML that would look alike."""

import html
import re

from studyknn.formats.anki import deletions

_TAGGED = re.compile(r"\[(latex|\$\$?)\]((?:(?!\[\1\]).)+?)\[/\1\]", re.DOTALL | re.IGNORECASE)
_ENVIRONMENTS = {
    "equation": "", "displaymath": "", "math": "", "align": "aligned", "eqnarray": "aligned",
    "flalign": "aligned", "gather": "gathered", "multline": "gathered",
}  # fmt: skip
_BODY = r"(?:[^\\$]|\\.)++"
_FORMULA = re.compile(
    rf"""
      \\[$\\]
    | \$\$(?P<display>{_BODY})\$\$ | \\\[(?P<display_2>(?:[^\\]|\\[^\[\]])++)\\\]
    | \$(?P<inline>{_BODY})\$ | \\\((?P<inline_2>(?:[^\\]|\\[^()])++)\\\)
    | \\begin\{{(?P<name>{"|".join(_ENVIRONMENTS)})\*?\}}
        (?P<environment>(?:(?!\\begin\{{(?P=name)).)*?)\\end\{{(?P=name)\*?\}}
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(
    r"\\(?:begin|end)\{\w+\*?\}(?:(?<=\{tabular\})\{[^{}]*\})?"
    r"|\\[a-zA-Z]+ ?\{?|\\.|%.*|\n\s*\n|[{}&<>~]"
)
_COMMANDS = {
    r"\textbf{": "b", r"\emph{": "i", r"\textit{": "i", r"\underline{": "u", r"\texttt{": "code",
    r"\text{": "span", r"\textrm{": "span", r"\mbox{": "span", "{": "span",
}  # fmt: skip
_WORDS = {
    r"\begin{itemize}": "<ul>", r"\end{itemize}": "</ul>",
    r"\begin{enumerate}": "<ol>", r"\end{enumerate}": "</ol>",
    r"\begin{center}": "<div>", r"\end{center}": "</div>",
    r"\item": "<li>", r"\\": "<br>", r"\newline": "<br>", r"\par": "<br>",
    r"\hline": "", r"\noindent": "", r"\centering": "", r"\ldots": "…", r"\dots": "…",
    "~": " ", r"\,": " ", "\\": " ", r"\quad": " ",
    **{f"\\{sign}": html.escape(sign) for sign in "%&#$_{}"},
}  # fmt: skip
_ASIDE = "\ufddf"


def as_html(markup: str) -> str:
    return _TAGGED.sub(_converted, markup)


def _converted(found: re.Match[str]) -> str:
    # Anki takes the editor's own tags out first.
    lines = re.sub(r"<(?:br|div)\b[^<>]*>", "\n", found[2].replace(_ASIDE, ""))
    latex = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", lines)).replace("\u00a0", " ")
    if found[1].lower() != "latex":
        return _formula(latex, display=found[1] == "$$")
    formulas: list[str] = []

    def set_aside(formula: re.Match[str]) -> str:
        if not formula.lastgroup:
            return formula[0]
        body = formula[formula.lastgroup]
        if inner := _ENVIRONMENTS.get(formula["name"]):
            body = rf"\begin{{{inner}}}{body}\end{{{inner}}}"
        formulas.append(_formula(body, display=not formula.lastgroup.startswith("inline")))
        return f"{_ASIDE}{len(formulas) - 1}{_ASIDE}"

    prose = _prose(_FORMULA.sub(set_aside, latex))
    return re.sub(rf"{_ASIDE}(\d+){_ASIDE}", lambda place: formulas[int(place[1])], prose)


def _formula(body: str, *, display: bool) -> str:
    body = html.escape(body.strip(), quote=False)
    return rf"\[{body}\]" if display else rf"\({body}\)"


def _prose(latex: str) -> str:
    """A command that is not known here stays as it is written."""
    closings: list[str] = []
    in_table = False

    def converted(found: re.Match[str]) -> str:
        nonlocal in_table
        token = found[0].replace(" ", "")
        if token in _COMMANDS:
            closings.append(f"</{_COMMANDS[token]}>")
            return f"<{_COMMANDS[token]}>"
        if token == "}" and closings:
            return closings.pop()
        if "{tabular}" in token:
            in_table = token.startswith(r"\begin")
            return "<table><tr><td>" if in_table else "</table>"
        if in_table and token in ("&", r"\\"):
            return "<td>" if token == "&" else "<tr><td>"
        if token.startswith("%"):  # a comment, unless a deletion ends in it
            return html.escape(found[0]) if deletions.CLOSE in token else ""
        if token.isspace():
            return "<br>"
        if token.endswith("{") and token != r"\{":
            closings.append("}")
        return _WORDS.get(token, html.escape(found[0]))

    return _TOKEN.sub(converted, latex)
