from pathlib import Path

from studyknn.services.lab_data import LabData
from studyknn.tui.base import places
from tests.tui.lab_support import press
from tests.tui.support import using


async def test_rows_with_no_label_are_left_out_and_counted(collection):
    Path("own.csv").write_text(
        "x,y,label,size\n0,0,NaN,big\n0,1,,big\n1,0,cat,small\n5,5,dog,NA\n6,5,dog,big\n"
    )
    async with using(collection, places.Lab(own=LabData(Path("own.csv")))) as user:
        assert user.app.screen.bench.data.points.tolist() == [[1, 0], [5, 5], [6, 5]]
        assert user.app.screen.bench.data.classes == ["cat", "dog"]
        assert "2 rows with no label left out" in user.words
        await press(user, "L")
        assert "1 row with no label left out" in user.words


def test_equal_numbers_are_one_class_in_order_of_value():
    labels = ["10", "10.0", "1e1", "9.5", "9.50", "+9.5", "NaN", "10.00", "09.5"]
    rows = "".join(f"{at},{at * at},{label}\n" for at, label in enumerate(labels))
    Path("own.csv").write_text(f"a,b,c\n{rows}")
    data = LabData(Path("own.csv")).dataset()
    assert data.classes == ["9.5", "10"]
    assert data.codes.tolist() == [1, 1, 1, 0, 0, 0, 1, 0]


def test_too_few_labelled_rows_are_refused(cli):
    Path("own.csv").write_text("x,y,label\n0,0,NaN\n0,1,NaN\n1,0,cat\n")
    assert cli("lab", "--data", "own.csv").refused('"label"', "1 row")
