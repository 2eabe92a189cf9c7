import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyknn.markup import cloze
from studyknn.model.notes import Content, NoteType
from studyknn.services.opening import open_collection
from studyknn.services.progress.summary import Scope
from studyknn.services.transfer import exporting
from tests.formats.support import bring_in, own_cards
from tests.support import add

PIECES = [
    *"ab é中\n\t,;|\"'=-+@#<>&\\$`*{}[]:.",
    "Q:",
    "A:",
    "C:",
    "---",
    "```",
    "<!--",
    "-->",
    "# ",
    "**",
    "<b>",
    "&amp;",
    "[[a|b]]",
    "![[x.png]]",
    "::",
    "}}",
    "\u00a0",
    "e\u0301",
    "\n\n",
]
texts = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=10)
    .map(lambda each: "".join(each).strip())
    .filter(bool)
)
tags = st.lists(st.sampled_from(["a", "b::c", "é", "-x"]), unique=True).map(
    lambda each: tuple(sorted(each))
)
plain = st.builds(
    Content,
    texts,
    texts,
    st.sampled_from([NoteType.BASIC, NoteType.REVERSED, NoteType.TYPED]),
    tags,
    st.just(""),
)
clozes = st.builds(
    lambda a, b, back: Content(
        f"{a} {cloze.written((1,), b)} {{{{c3::z::h}}}}", back, NoteType.CLOZE
    ),
    texts,
    texts,
    texts | st.just(""),
)


@pytest.mark.parametrize("suffix", ["md", "csv", "json", "apkg"])
@settings(max_examples=25)
@given(contents=st.lists(plain | clozes, min_size=1, max_size=25))
def test_export_then_import_loses_nothing(new_file, suffix, contents):
    with (
        open_collection(Path(shutil.copy(new_file, "from.db"))) as source,
        open_collection(Path(shutil.copy(new_file, "to.db"))) as target,
    ):
        add(source, *contents[::2], deck='Own::=1, "x"')
        add(source, *contents[1::2], deck="Own::b") if contents[1:] else None
        exporting.export(
            source, "cards", Scope(source.find_deck("Own")), None, Path(f"out.{suffix}")
        )
        bring_in(target, f"out.{suffix}")

        def held(collection):
            return [
                (card.guid, card.ordinal, card.deck, card.content) for card in own_cards(collection)
            ]

        assert held(target) == held(source)
        assert bring_in(source, f"out.{suffix}").unchanged == len(held(source))


@pytest.mark.parametrize("suffix", ["md", "csv", "json", "apkg"])
def test_the_bundled_decks_come_back_unchanged(cli, suffix):
    assert cli("export", "cards", "-o", f"all.{suffix}").code == 0
    assert (
        f"0 added, 0 updated, {cli('stats', '--json').json['cards']} unchanged, 0 skipped"
        in cli("import", f"all.{suffix}").out
    )


@pytest.mark.parametrize("sign", ";|\t")
def test_a_csv_file_with_another_separator_in_every_card_is_split_at_commas(collection, sign):
    backs = [f"x = {n}{sign} y = {n}" for n in range(9)]
    rows = [f"Question {n}?,{back}" for n, back in enumerate(backs)]
    Path("code.csv").write_text("\n".join(["front,back", *rows]))
    bring_in(collection, "code.csv")
    assert [card.content.back for card in own_cards(collection)] == backs
