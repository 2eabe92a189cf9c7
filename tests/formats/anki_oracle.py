"""The words of a card as the real anki library renders it, beside the words of ours."""

import re
import unicodedata
from html.parser import HTMLParser

from studyknn.markup import spans
from studyknn.markup.faces import faces
from studyknn.markup.spans import SpanType

# Every generated note type has this sheet, so `Screen` can know what it does without reading CSS.
CSS = """
.card { color: black }  /* .shown { display: none } */
.gone, #gone { display: none }
.ghost { visibility: hidden }
.solid { visibility: visible }
.tiny { font-size: 0px !important }
.back .gone { display: inline }
@media print { .shown { display: none } }
@media screen { p > .faded { opacity: 0 } }
"""
_MARKER = re.compile(r"(?<!\S)(?:\d{1,2}|[a-h])\.(?!\S)")
_EMPTY = {"br", "hr", "img", "input", "source", "col"}
_INLINE = {"span", "b", "i", "u", "em", "strong", "font", "a", "code", "rb", "ruby"}


class Screen(HTMLParser):
    """A second reading of HTML, which shares nothing with the product's."""

    def __init__(self):
        super().__init__()
        self.open, self.text = [], ""

    def handle_starttag(self, tag, attrs):
        self.text += "" if tag in _INLINE else " "
        if tag not in _EMPTY:
            self.open.append((tag, dict(attrs)))

    def handle_endtag(self, tag):
        self.text += "" if tag in _INLINE else " "
        if tag in (tags := [name for name, _ in self.open]):
            del self.open[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data):
        visible, on_the_back = True, False
        tags = [tag for tag, _ in self.open]
        for at, (tag, attrs) in enumerate(self.open):
            name = attrs.get("class")
            if (
                tag in ("script", "style", "button")
                or (tag, name) == ("a", "hint")  # a control, as a button is
                or "hidden" in attrs
                or re.search("display: ?none", attrs.get("style") or "")
                or attrs.get("id") == "gone"
                or (name == "gone" and not on_the_back)
                or name == "tiny"
                or (name == "faded" and tags[at - 1 : at] == ["p"])
                or (
                    tag == "details"
                    and "open" not in attrs
                    and tags[at + 1 : at + 2] != ["summary"]
                )
            ):
                return
            on_the_back |= name == "back"
            visible = {"ghost": False, "solid": True}.get(name, visible)
        self.text += data if visible else ""


def words(text):
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text.replace("\u2060", "")))


def their_words(markup):
    screen = Screen()
    screen.feed(re.sub(r"\[anki:play:[^\]]*\]|\[\[type:[^\]]*\]\]|\[/?latex\]", "", markup))
    screen.close()
    return words(_MARKER.sub("", screen.text))


def our_words(text):
    """A list's markers are no words: a browser draws them, but they are not in its text."""
    shown = {
        SpanType.MEDIA: " {0.detail} ",
        SpanType.MATH: " {0.text} ",
        SpanType.DISPLAY_MATH: " {0.text} ",
    }
    text = "".join(shown.get(span.type, "{0.text}").format(span) for span in spans.parse(text))
    return words(_MARKER.sub("", text))


def differences(theirs, ours):
    """What is wrong with our card, given Anki's. Empty if nothing is."""
    rendered, shown = theirs.render_output(), faces(ours.content, ours.ordinal)
    question, answer = their_words(rendered.question_text), their_words(rendered.answer_text)
    if our_words(shown.question) != question:
        return f"the question has {our_words(shown.question)} for {question}"
    missing = set(answer) - set(question) - set(our_words(f"{shown.revealed}\n{shown.answer}"))
    return f"the answer lacks {missing}" if missing else ""


def pairs(anki, our_cards):
    """Each of Anki's cards, with ours or None."""
    by_place = {(card.guid, card.ordinal): card for card in our_cards}
    for card in map(anki.get_card, anki.find_cards("")):
        guid = card.note().guid
        yield card, by_place.get((guid, card.ord)) or by_place.get((f"{guid}#{card.ord}", 0))
