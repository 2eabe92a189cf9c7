"""A spreadsheet's value as its cell shows it, by a format such as `0%`, `00000` or `d mmm yyyy`."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_PLACES = ("0", "#", "?")
_FRACTION = re.compile(r"([#0] +)?[?#0]+/(?:([?#]+)|([1-9]\d*))")
# These stand for the short date of whoever opens the file, and 03/04 would be ambiguous.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy h:mm")
_LONGEST_FORMAT = 255  # as in Excel
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


def general(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).replace("\r\n", "\n").strip()


def shown(value: Any, number_format: str) -> str:
    """A format with conditions, which might hide or round anything, counts as the general one."""
    if isinstance(value, bool | str) or number_format in _LOCAL_DATES:
        return general(value)
    if len(number_format) > _LONGEST_FORMAT or re.search(r"\[[<>=]", number_format):
        return general(value)
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if not isinstance(value, int | float):
        return _moment(value, sections[0]).strip() or general(value)
    if value < 0 and len(sections) > 1 and sections[1] != ["@"]:
        return _number(-value, sections[1]).strip()
    text = _number(abs(value), sections[2 if value == 0 and len(sections) > 2 else 0]).strip()
    return f"-{text}" if value < 0 and re.search("[1-9]", text) else text


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour shows nothing, and a currency its sign
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) > 1 and token[0] in '"\\_*':
        return {'"': token[1:-1], "\\": token[1], "_": "", "*": " "}[token[0]]
    return token


def _number(value: float, tokens: list[str]) -> str:
    if fraction := _FRACTION.fullmatch("".join(map(_literal, tokens)).strip()):
        return _as_fraction(value, fraction)
    if "/" in tokens:
        return general(value)
    if not any(token in _PLACES for token in tokens):
        parts = (general(value) if t.lower() in ("general", "@") else _literal(t) for t in tokens)
        return "".join(parts)
    number = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%"))
    for at, token in enumerate(tokens):
        if token.lower() in ("e+", "e-"):
            return _scientific(number, tokens[:at], token, tokens[at + 1 :])
    return _fixed(number, tokens)


def _fixed(number: Decimal, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _PLACES]
    if not places:
        return "".join(map(_literal, tokens))
    for token in tokens[places[-1] + 1 :]:  # each comma after the digits divides by a thousand
        if token != ",":
            break
        number = number.scaleb(-3)
    grouped = "," in tokens[places[0] : places[-1]]
    tokens = [token for token in tokens if token != ","]
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    rounded = _EXACT.quantize(number, Decimal(1).scaleb(-sum(each in _PLACES for each in after)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    text = _whole_part(whole.lstrip("0").zfill(before.count("0")), before, grouped=grouped)
    if point == len(tokens):
        return text
    digits = iter(decimals.rstrip("0").ljust(after.count("0"), "0"))
    return f"{text}." + "".join(next(digits, "") if t in _PLACES else _literal(t) for t in after)


def _whole_part(digits: str, tokens: list[str], *, grouped: bool) -> str:
    """Filled in from the right. The first place takes all the digits that are left."""
    if grouped:
        digits = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", digits)
    first = next((at for at, token in enumerate(tokens) if token in _PLACES), len(tokens))
    text = ""
    for token in reversed(tokens[first + 1 :]):
        if token in _PLACES:
            digits, text = digits[:-1], digits[-1:] + text
        else:
            text = _literal(token) + text
    return "".join(map(_literal, tokens[:first])) + digits + text


def _scientific(number: Decimal, before: list[str], mark: str, after: list[str]) -> str:
    decimals = before[before.index(".") :].count("0") if "." in before else 0
    rounded = Context(prec=decimals + 1, rounding=ROUND_HALF_UP).plus(number)
    exponent = rounded.adjusted() if number else 0
    sign = "-" if exponent < 0 else mark[1].strip("-")
    power = _fixed(Decimal(abs(exponent)), after)
    return f"{_fixed(number.scaleb(-exponent), before)}{mark[0]}{sign}{power}"


def _as_fraction(value: float, pattern: re.Match[str]) -> str:
    if pattern[3]:
        below = int(pattern[3])
        above = round(Fraction(value) * below)
    else:
        above, below = (
            Fraction(value).limit_denominator(10 ** len(pattern[2]) - 1).as_integer_ratio()
        )
    if not pattern[1]:
        return f"{above}/{below}"
    whole, above = divmod(above, below)
    return f"{whole or ''} {above}/{below}" if above else str(whole)


def _moment(value: date | time | timedelta, tokens: list[str]) -> str:
    elapsed = value.total_seconds() if isinstance(value, timedelta) else 0
    if isinstance(value, timedelta):
        at = datetime.min + abs(value)
    elif isinstance(value, time):
        at = datetime.combine(date.min, value)
    else:
        at = value if isinstance(value, datetime) else datetime.combine(value, time())
    codes = [token.lower() for token in tokens]
    hour = (at.hour % 12 or 12) if "am/pm" in codes else at.hour
    numbers = {"d": at.day, "m": at.month, "h": hour, "s": at.second, "y": at.year % 100}
    numbers |= {"[h": int(elapsed // 3600), "[m": int(elapsed // 60), "[s": int(elapsed)}
    words = {"ddd": "%a", "dddd": "%A", "mmm": "%b", "mmmm": "%B", "yyyy": "%Y", "am/pm": "%p"}
    decimals, text = iter(f"{at.microsecond:06}"), ""
    for index, code in enumerate(codes):
        if code in words:
            text += at.strftime(words[code])
        elif code in ("m", "mm") and _is_minutes(codes, index):
            text += str(at.minute).zfill(len(code))
        elif code[0] in numbers:
            text += str(numbers[code[0]]).zfill(min(len(code), 2))
        elif re.fullmatch(r"\[(?:h+|m+|s+)\]", code):
            text += str(numbers[code[:2]]).zfill(len(code) - 2)
        else:
            text += next(decimals, "0") if code == "0" else _literal(tokens[index])
    return text


def _is_minutes(codes: list[str], index: int) -> bool:
    """An `m` is the month, unless it follows the hours or comes before the seconds."""
    units = [
        code.strip("[]")[:1] if re.fullmatch(r"\[?[ymdhs]+\]?", code) else "" for code in codes
    ]
    return "".join(units[:index]).endswith("h") or "".join(units[index + 1 :]).startswith("s")
