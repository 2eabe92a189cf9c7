"""The names that Anki gives its own note types and fields, in each of its languages."""

import re
from enum import Enum, auto
from functools import lru_cache


class Stock(Enum):
    BASIC = auto()
    OPTIONALLY_REVERSED = auto()
    TYPED = auto()
    REVERSED = auto()


# What stands in a name's brackets. The first that fits counts.
_STEMS = {
    Stock.OPTIONALLY_REVERSED: (
        "op[tcs]ion|opțion|opzion|opcjon|wahlweise|oder|facultativ|valgfri|valbar|valinnai|voliteľ"
        "|volitel|volji|izbirno|aukerako|rogha|ixtiyoriy|seçimli|vagy|unu aŭ|tùy chọn|επιλογή|выбор"
        "|избор|неабавязк|необов|қосымша|ընտրության|ברירהדיק|אופציונלי|تاللاش|اختيار|ବୈକଲ୍ପିକ|任意|可选|選擇"
    ),
    Stock.TYPED: (
        "antwo|respo|respu|répon|rispos|răspuns|svar|odpov|odpow|odgovor|válasz|vastaus|freagra"
        "|javob|trả lời|απάντηση|ответ|адказ|відповід|жауап|պատասխան|ענטפֿער|התשובה|جاۋاب|الجواب"
        "|ଉତ୍ତର|ตอบ|解答|答案"
    ),
    Stock.REVERSED: (
        "inver[st]|omgekeerd|richtung|baglæns|omvänt|ambaŭ|alderantz|sens|malairt|obrat|obrát|obrác"
        "|obrnjen|irányban|teskari|odwrot|întors|käänteinen|ngược|ters kart|αντεστραμ|обратн"
        "|обърнат|адварот|зворот|кері|հետադարձ|פֿאַרקערט|הופכי|ئۆرۈل|معكوس|ଓଲଟା|กลับด้าน|反転|翻转|反向"
    ),
}
_ENGLISH = {
    "optional": Stock.OPTIONALLY_REVERSED,
    "reversed": Stock.REVERSED,
    "type in": Stock.TYPED,
}

FRONTS = {
    "front", "question", "text", "vorderseite", "recto", "anverso", "anvers", "frente", "fronte",
    "voorkant", "forside", "framsida", "etupuoli", "przód", "líc", "előlap", "ön", "表面", "正面",
}  # fmt: skip
BACKS = {
    "back", "answer", "back extra", "rückseite", "verso", "reverso", "revers", "retro",
    "achterkant", "bagside", "bakside", "baksida", "kääntöpuoli", "tył", "rub", "hátlap", "geri",
    "裏面", "背面",
}  # fmt: skip


@lru_cache(maxsize=256)
def stock(type_name: str) -> Stock:
    name = type_name.lower()
    found = [kind for words, kind in _ENGLISH.items() if words in name]
    if bracket := re.search("[(（].*", name):
        found += [kind for kind, stems in _STEMS.items() if re.search(stems, bracket[0])]
    return found[0] if found else Stock.BASIC
