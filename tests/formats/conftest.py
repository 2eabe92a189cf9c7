import pytest


@pytest.fixture
def anki(tmp_path):
    from anki.collection import Collection as Anki  # slow, and most tests here need none

    opened = Anki(str(tmp_path / "anki.anki2"))
    yield opened
    opened.close()
