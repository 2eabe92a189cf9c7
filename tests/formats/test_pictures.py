"""Pictures as people save them give the right pixels; any other file gives a reason."""

import base64
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from studyknn.formats import pictures, svg
from studyknn.model.errors import PictureError
from tests.formats.support import bring_in, own_cards

RED, WHITE = (255, 0, 0), (255, 255, 255)


def saved(picture, kind="png", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def red_on_the_left(mode="RGB", size=(64, 32)):
    picture = Image.new("RGBA", size, (0, 0, 0, 0) if mode == "RGBA" else WHITE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture.convert(mode)


def drawing(inside, size='width="64" height="32"', before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f"{before}<svg {spaces} {size}>{inside}</svg>".encode()


def embedded(data, kind):
    address = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<image width="64" height="32" href="{address}"/>'


LEFT_HALF = '<rect width="50%" height="100%" fill="red"/>'
FILES = {
    **{kind: saved(red_on_the_left(), kind) for kind in ("png", "jpeg", "gif", "bmp", "avif")},
    "clear png": saved(red_on_the_left("RGBA")),
    "clear gif": saved(red_on_the_left("RGBA"), "gif"),
    "clear webp": saved(red_on_the_left("RGBA"), "webp"),
    "for print": saved(red_on_the_left("CMYK"), "jpeg", progressive=True),
    "from a phone": saved(
        red_on_the_left(), "mpo", save_all=True, append_images=[Image.new("RGB", (8, 8))]
    ),
    "svg": drawing(LEFT_HALF),
    "svg in inches": drawing(LEFT_HALF, 'width="0.667in" height="0.333in"'),
    "svg in UTF-16": drawing(LEFT_HALF).decode().encode("utf-16"),
    "svg around a png": drawing(embedded(saved(red_on_the_left()), "png")),
    "svg with an entity": drawing(
        LEFT_HALF.replace("red", "&c;"), before='\ufeff\r\n<!DOCTYPE svg [<!ENTITY c "red">]>'
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_gives_the_same_picture_on_white(kind):
    pixels, own_width = pictures.read(FILES[kind])
    assert own_width == 64
    small = pixels.resize((8, 4), Image.Resampling.NEAREST)
    assert np.allclose([small.getpixel((1, 2)), small.getpixel((6, 2))], [RED, WHITE], atol=8)


def test_a_large_photo_is_turned_upright_and_reduced():
    exif = Image.Exif()
    exif[0x0112] = 6  # its left side is the top
    pixels, own_width = pictures.read(saved(red_on_the_left(size=(4000, 400)), "jpeg", exif=exif))
    assert (pixels.size, own_width) == ((200, 2000), 400)
    assert np.allclose(pixels.getpixel((100, 100)), RED, atol=8)


def test_sixteen_bits_of_grey_are_not_all_white():
    grey = Image.fromarray(np.full((4, 4), 257 * 100, np.uint16))
    assert pictures.read(saved(grey)).pixels.getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "damaged"),
        (FILES["png"][:60], "damaged"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "kind"),
        (b"<html><body>Not found</body></html>", "damaged"),
        (saved(Image.new("1", (6000, 5000))), "too large"),
        (b"GIF89a\xff\xff\xff\xff" + FILES["gif"][10:], "too large"),
        (drawing(" " * pictures.MAX_SVG_BYTES), "too large"),
        (drawing('<image x:href="secret.png"/>'), "other files"),
        (drawing('<image href="#/../secret.png"/>'), "other files"),
        (drawing('<filter><feImage href="secret.png"/></filter>'), "other files"),
        (drawing('<use href="other.svg#a"/>'), "other files"),
        (drawing("&a;", before='<!DOCTYPE svg [<!ENTITY a SYSTEM "secret.txt">]>'), "damaged"),
        (drawing("&b;", before='<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>'), "damaged"),
        (drawing("<foreignObject>A label</foreignObject>"), "HTML"),
        (drawing("<g>" * 50_000 + "</g>" * 50_000), "too much work"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("ignore:Image size")  # as the module does, which pytest undoes
def test_what_is_not_drawn_has_a_reason(data, reason):
    with pytest.raises(PictureError, match=reason):
        pictures.read(data)


def test_an_svg_inside_another_reads_no_file_either():
    red_on_the_left().save("secret.png")
    inner = drawing(f'<image width="64" height="32" href="{Path("secret.png").resolve()}"/>')
    pixels = pictures.read(drawing(embedded(inner, "svg+xml"))).pixels
    assert [colour for _, colour in pixels.getcolors()] == [WHITE]


def test_a_vast_svg_is_drawn_small():
    pixels = pictures.read(drawing(LEFT_HALF, 'width="900000" height="90000"')).pixels
    assert pixels.size == (1600, 160)


@pytest.mark.parametrize(
    ("inside", "runs_code"),
    [
        ("<text>A subscript, in a description, on x = 1</text>", False),
        ("<script>1</script>", True),
        ('<g onload="1"/>', True),
        ('<a href="java&#10;script:1"/>', True),
        ('<set attributeName="href" to="javascript:1"/>', True),
        ("<foreignObject/>", True),
    ],
)
def test_scripts_are_told_from_words(inside, runs_code):
    assert svg.survey(drawing(inside)).runs_code == runs_code


def test_mangled_files_give_a_picture_or_a_reason(monkeypatch):
    monkeypatch.setattr(svg, "to_png", lambda *_: FILES["png"])  # a process each would be slow
    random, outcomes = Random(1), set()
    for _ in range(400):
        data = bytearray(random.choice(list(FILES.values())))
        for _ in range(random.randint(1, 3)):
            data[random.randrange(len(data))] = random.randrange(256)
        try:
            outcomes.add(pictures.read(bytes(data)).pixels.mode)
        except PictureError:
            outcomes.add("a reason")
    assert outcomes == {"RGB", "a reason"}


@pytest.mark.parametrize("layout", ["Q: Which tree?\nA: {}", "#flashcards\n\nWhich tree?::{}"])
def test_a_picture_named_by_a_label_is_looked_for(collection, layout):
    card = layout.format("![a tree][Oak] and `![b][oak]`")
    report = bring_in(collection, "trees.md", f'{card}\n\n[oak]: oak.png "An oak"\n')
    assert own_cards(collection)[0].content.back == "![a tree](oak.png) and `![b][oak]`"
    assert "oak.png" in " ".join(report.lines())
