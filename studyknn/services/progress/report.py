"""The progress report: one HTML file to read, print or send."""

from pathlib import Path

from studyknn import wording
from studyknn.figures.charts import bars, calendar
from studyknn.markup.faces import faces
from studyknn.model.days import to_date
from studyknn.model.notes import deck_title
from studyknn.pages import html, svg
from studyknn.pages.card_html import card_line_html
from studyknn.services.collection import Collection
from studyknn.services.files import text_output
from studyknn.services.progress import statistics
from studyknn.services.progress.summary import Scope
from studyknn.services.progress.verdict import verdict

_MOST_BARS = 120
_WIDTH = 720


def write(collection: Collection, scope: Scope, target: Path | None) -> None:
    found = statistics.gather(collection, scope)
    span, charts = found.span, {}
    for figure in ("reviews", "minutes"):
        values, days_each = found.series(figure, _MOST_BARS)
        name = f"{figure} a day"
        if days_each > 1:
            name += f", in means of {days_each} days"
        charts[figure] = svg.draw(bars(values, span, name), _WIDTH, 150)
    ahead = range(found.today, found.today + len(found.forecast))
    charts["forecast"] = svg.draw(bars(found.forecast, ahead, "reviews due"), _WIDTH, 150)
    reviews = {day: totals.reviews for day, totals in found.days.items()}
    charts["calendar"] = svg.draw(calendar(reviews, span[-364:]), _WIDTH, 160)
    helpers = {"wording": wording, "deck_title": deck_title, "verdict": verdict}
    helpers |= {"faces": faces, "card_line_html": card_line_html}
    with text_output(target) as out:
        out.writelines(
            html.render(
                "report.html", found=found, charts=charts, date=to_date(found.today), **helpers
            )
        )
