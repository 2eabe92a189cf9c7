"""A package has one note type for each id, though its notes may have come with several versions."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from studyknn.formats.anki.definitions import Definition


class Fit(NamedTuple):
    """How the notes of one version go out under the newest."""

    definition: Definition
    field_places: list[int]
    template_places: list[int]

    def fields(self, values: Sequence[str]) -> list[str]:
        placed = dict(zip(self.field_places, values, strict=False))
        return [placed.get(at, "") for at in range(len(self.definition["flds"]))]

    def ordinal(self, old: int) -> int:
        is_cloze = self.definition["type"] == 1
        return old if is_cloze or old >= len(self.template_places) else self.template_places[old]


def fits(versions: Mapping[int, Definition]) -> dict[int, Fit]:
    """For each version whose fields and templates the newest still has. Later keys are newer."""
    by_age = sorted(versions, key=lambda key: (float(versions[key].get("mod") or 0), key))
    newest = {versions[key]["id"]: versions[key] for key in by_age}
    found = {}
    for key, old in versions.items():
        new = newest[old["id"]]
        fields, templates = (_places(old[part], new[part]) for part in ("flds", "tmpls"))
        if fields and templates and old["type"] == new["type"]:
            found[key] = Fit(new, fields, templates)
    return found


def _places(old: Sequence[Any], new: Sequence[Any]) -> list[int] | None:
    """As Anki matches them: by id where they have one, else by name."""
    if old == new:
        return list(range(len(old)))
    by_id = {each["id"]: at for at, each in enumerate(new) if each.get("id") is not None}
    by_name = {each["name"]: at for at, each in enumerate(new)}
    places = [by_id.get(each.get("id"), by_name.get(each["name"], -1)) for each in old]
    return places if len(set(places) - {-1}) == len(old) else None
