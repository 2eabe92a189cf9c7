"""Note types and notes drawn at random. No word is used twice, so each can be traced."""

from itertools import count

from anki.errors import CardTypeError

from tests.formats.anki_oracle import CSS

FIELDS = ["A", "B", "C", "D e"]
_AROUND = [
    "<div>{}</div>",
    "<b>{}</b>",
    "<i>{}</i>",
    '<span class="gone">{}</span>',
    '<div id="gone">{}</div>',
    '<div class="shown">{}</div>',
    '<div class="back">{}</div>',
    '<span class="ghost">{}</span>',
    '<span class="solid">{}</span>',
    '<span class="tiny">{}</span>',
    '<div style="display: none">{}</div>',
    "<div hidden>{}</div>",
    "<details><summary>more</summary>{}</details>",
    "<details open>{}</details>",
    "<ul><li>{}</li></ul>",
    "<table><tr><td>left</td><td>{}</td></tr><tr><td>x</td><td>y</td></tr></table>",
]
_IN_A_FIELD = [
    *["{}"] * 12,
    "<code>{}</code>",
    "<pre>{}\n  z</pre>",
    '<p><span class="faded">{}</span></p>',
    "<ol type=a><li>{}<ol><li>deeper</li></ol></li></ol>",
    "${}$",
    "*{}*",
    "`{}`",
    r"\({}\)",
    "{}[reading]",
    "{}[sound:s.mp3]",
    "[0,1) {}",
    "{{{}}} ",
    "{}:&#58;sort",
    "{} &amp; ",
    '<a href="https://example.org/link">{}</a>',
    '{}<img src="p.png">',
    "{}<br>",
]


class Generator:
    def __init__(self, random):
        self.random, self._numbers = random, count()

    def word(self):
        return f"w{next(self._numbers)}"

    def field(self, is_cloze, depth=0):
        if not depth and self.random.random() < 0.2:
            return self.random.choice(["", " ", "<br>", "<div></div>"])
        parts = []
        for _ in range(self.random.randint(1, 3 - depth)):
            kind = self.random.random() if depth < 2 else 1
            if kind < 0.4 and is_cloze:
                numbers = self.random.choice(["1", "1", "2", "2", "3", "1,3"])
                hint = self.random.choice(["", "", f"::{self.word()}", f"::{self.word()}::two"])
                parts.append(f"{{{{c{numbers}::{self.field(True, depth + 1)}{hint}}}}}")
            elif kind < 0.55:
                parts.append(self.random.choice(_AROUND).format(self.field(is_cloze, depth + 1)))
            else:
                parts.append(self.random.choice(_IN_A_FIELD).format(self.word()))
        return " ".join(parts)

    def template(self, is_cloze, depth=0):
        parts = []
        for _ in range(self.random.randint(1, 3)):
            kind, name = self.random.random() if depth < 2 else 1, self.random.choice(FIELDS)
            if kind < 0.2:
                name = self.random.choice([name, "c1", "c2"] if is_cloze else [name, "Tags"])
                sign, inside = self.random.choice("#^"), self.template(is_cloze, depth + 1)
                parts.append(f"{{{{{sign}{name}}}}}{inside}{{{{/{name}}}}}")
            elif kind < 0.35:
                parts.append(self.random.choice(_AROUND).format(self.template(is_cloze, depth + 1)))
            elif kind < 0.45:
                parts.append(
                    self.random.choice([self.word(), f"<!-- {{{{#{name}}}}} -->", "{{Deck}}"])
                )
            else:
                parts.append(f"{{{{{self._filters(is_cloze, name)}{name}}}}}")
        return self.random.choice([" ", "<br>", "\n"]).join(parts)

    def _filters(self, is_cloze, name):
        if is_cloze and name in FIELDS[:2]:
            usual = ["cloze:"] * 6
            return self.random.choice(
                [*usual, "edit:cloze:", "cloze-only:", "type:cloze:", "kanji:cloze:"]
            )
        others = [
            "text:",
            "hint:",
            "furigana:",
            "kana:",
            "kanji:",
            "type:",
            "type:nc:",
            "tts en_US:",
        ]
        return self.random.choice([*[""] * 10, *others])

    def card_templates(self, is_cloze):
        question, news = self.template(is_cloze), self.template(is_cloze)
        if is_cloze:
            question += " {{cloze:A}}"
        answer = self.random.choice(
            [
                "{{FrontSide}}<hr id=answer>NEWS",
                '<div class="back">{{FrontSide}}</div> NEWS',
                "NEWS<hr id=answer>{{FrontSide}}",
                "QUESTION<br>NEWS<hr id=answer>{{C}}",
                "QUESTION NEWS",
                "NEWS",
            ]
        )
        answer = answer.replace("QUESTION", question).replace("NEWS", news)
        answer += " {{cloze:A}}" * is_cloze
        if self.random.random() < 0.1:
            question = "{{=<% %>=}}" + question.replace("{{", "<%").replace("}}", "%>")
        return {"qfmt": question, "afmt": answer}

    def fill(self, anki, type_count, notes_each):
        for _ in range(type_count):
            is_cloze = self.random.random() < 0.5
            model = anki.models.new(self.word()) | {"type": int(is_cloze), "css": CSS}
            for name in FIELDS:
                anki.models.add_field(model, anki.models.new_field(name))
            for _ in range(1 if is_cloze else self.random.randint(1, 2)):
                template = anki.models.new_template(self.word()) | self.card_templates(is_cloze)
                anki.models.add_template(model, template)
            try:
                anki.models.add(model)
            except CardTypeError:  # such as two templates with one front, or one with no field
                continue
            for _ in range(notes_each):
                note = anki.new_note(model)
                note.fields = [self.field(is_cloze and name in FIELDS[:2]) for name in FIELDS]
                note.tags = self.random.choice([[], ["tag"]])
                anki.add_note(note, anki.decks.id("Theirs"))
