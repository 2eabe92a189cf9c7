"""From a key to a lecture slide, and the memory that the worst pictures take. Linux only."""

import resource
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from benchmarks.graphics import GraphicsTerminal
from benchmarks.support import STUDYKNN
from studyknn.formats.pictures import MAX_PIXELS

SLIDES = 6
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="800">{}</svg>'


def slide(number):
    picture = Image.new("RGB", (1920, 1080), "white")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, 1920, 170), "navy")
    draw.text((70, 40), f"Lecture {number}", "white", ImageFont.load_default(84))
    for line in range(6):
        words = f"{line + 1}. A larger k has more bias and less variance"
        draw.text((70, 260 + 120 * line), words, "black", ImageFont.load_default(50))
    picture.paste(Image.effect_mandelbrot((640, 640), (-2, -1.5, 1, 1.5), 60), (1200, 280))
    return picture


def write_worst(folder):
    """The largest of each kind that is drawn, and some that are not."""

    def largest(kind, mode, name, **options):
        side = int(MAX_PIXELS[kind] ** 0.5)
        Image.new(mode, (side, side)).save(folder / name, **options)

    largest("JPEG", "RGB", "photo.jpg", subsampling=0)
    largest("PNG", "CMYK", "progressive.jpg", progressive=True)
    largest("PNG", "RGBA", "clear.png", compress_level=1)
    largest("PNG", "LA", "grey.png", compress_level=1)
    largest("WEBP", "RGBA", "clear.webp", lossless=True, method=0)
    largest("AVIF", "RGBA", "clear.avif", speed=10)
    Image.new("1", (30_000, 30_000)).save(folder / "huge.png")
    blurs = "".join(f'<feGaussianBlur stdDeviation="9" result="r{n}"/>' for n in range(2000))
    filtered = f'<filter id="f">{blurs}</filter><rect width="800" height="800" filter="url(#f)"/>'
    (folder / "filters.svg").write_text(_SVG.format(filtered))
    uses = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    (folder / "copies.svg").write_text(_SVG.format(f'<circle id="g0" r="400"/>{uses}'))


def review(folder, names, kind):
    cards = (f"Q: Card {at}\nA: ![]({name})\n" for at, name in enumerate(names))
    (folder / "Slides.md").write_text("\n".join(cards))
    program = [STUDYKNN, "--db", folder / f"{kind}-{names[0]}.db"]
    subprocess.run([*program, "import", folder / "Slides.md"], check=True, capture_output=True)
    return GraphicsTerminal([*program, "review", "Slides"], kind)


def time_slides(folder, ending, kind):
    names = [f"{number}.{ending}" for number in range(SLIDES)]
    for number, name in enumerate(names):
        slide(number).save(folder / name)
    walls, cpus = [], []
    with review(folder, names, kind) as terminal:
        terminal.wait_until(lambda: terminal.times_asked)
        terminal.settle(3)  # past the day's backup
        for number in range(SLIDES):
            terminal.wait_for(f"Card {number}")
            terminal.settle()
            before = _cpu_seconds(terminal)
            terminal.send(" ")
            walls.append(terminal.settle(0.5))
            cpus.append(_cpu_seconds(terminal) - before)
            assert "▀" in terminal.text if kind == "plain" else terminal.picture is not None
            terminal.send("4")
    figures = (1000 * each for each in (cpus[0], median(cpus), median(walls)))
    print(kind, ending, *(f"{each:.0f}" for each in figures), sep=" | ", flush=True)


def _cpu_seconds(terminal):
    """Of all its threads."""
    files = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in files) / 1e9


def weigh(folder):
    write_worst(folder)
    names = sorted(file.name for file in folder.iterdir())
    with review(folder, names, "sixel") as terminal:
        for number, name in enumerate(names):
            terminal.wait_for(f"Card {number}")
            terminal.settle()
            terminal.send(" ")
            peak = 0
            while terminal.picture is None and "This picture" not in terminal.text:
                peak = max(peak, _megabytes(terminal.process.pid))
                terminal.read(0.01)
            outcome = "placeholder" if terminal.picture is None else "drawn"
            print(name, outcome, f"{terminal.peak_megabytes:.0f}", f"{peak:.0f}", sep=" | ")
            terminal.send("4")


def _megabytes(process):
    """In use at this moment, with the process that draws SVG."""
    try:
        tasks = Path(f"/proc/{process}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    except OSError:  # it has just ended
        return 0
    return pages * resource.getpagesize() / 2**20 + sum(map(_megabytes, children))


def main():
    print("Terminal | File | First slide, CPU ms | Median, CPU ms | Median, ms")
    with TemporaryDirectory() as folder:
        for kind in ("sixel", "kitty", "plain"):
            for ending in ("png", "jpg"):
                time_slides(Path(folder), ending, kind)
    print("\nFile | Outcome | The app's peak so far, MB | Sampled with its child process, MB")
    with TemporaryDirectory() as folder:
        weigh(Path(folder))


if __name__ == "__main__":
    main()
