import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from studyknn.services.opening import open_collection
from studyknn.storage import connecting, database, migrations
from studyknn.storage.schema import metadata
from tests.support import dump, easy, sql, study


def test_the_migrations_build_the_declared_schema(collection):
    assert ScriptDirectory.from_config(migrations.alembic_config()).get_heads() == [
        database.REVISION
    ]
    with collection.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_first_use_makes_a_private_file_and_nothing_beside_it(cli, tmp_path):
    target = tmp_path / "a folder" / "50% of #1?.db"
    assert cli("due", "--db", target, "--json").json == {"new": 20, "learning": 0, "review": 0}
    assert list(target.parent.iterdir()) == [target]
    assert target.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("my notes " * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes()[:8192].ljust(path.stat().st_size, b"\7")
            ),
            "damaged",
        ),
        (lambda path: sql(path, "pragma application_id = 0"), "another program"),
        (
            lambda path: sql(path, "update alembic_version set version_num = 'later'"),
            "newer studyknn",
        ),
        (lambda path: path.chmod(0o400), "read-only"),
    ],
)
def test_an_unusable_file_gets_one_sentence_and_is_left_alone(cli, path, spoil, words):
    spoil(path)
    before = path.read_bytes()
    assert cli("config", "new_per_day", "5").refused(words, path.name)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_file_can_still_be_exported(cli, path):
    path.chmod(0o400)
    assert len(cli("export", "cards", "--format", "json").json) > 100


def test_a_locked_file_gets_one_sentence(cli, path, monkeypatch):
    monkeypatch.setattr(connecting, "LOCK_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(path)) as other:
        other.execute("begin exclusive")
        assert cli("config", "new_per_day", "5").refused("in use by another program")
    assert cli("config", "new_per_day").out == "20\n"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Installs a second migration with the given body."""

    def install(body):
        config = migrations.alembic_config()
        folder = Path(
            shutil.copytree(config.get_main_option("script_location"), tmp_path / "alembic")
        )
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', '{database.REVISION}'\ndef upgrade():\n"
            "    for table in ('log', 'cards'):\n"
            "        with op.batch_alter_table(table, recreate='always') as batch:\n"
            f"            batch.add_column(sa.Column('extra', sa.Integer))\n    {body}\n"
        )
        config.set_main_option("script_location", str(folder))
        monkeypatch.setattr(migrations, "alembic_config", lambda: config)
        monkeypatch.setattr(database, "REVISION", "next")

    return install


def test_a_migration_that_rebuilds_tables_keeps_every_row_and_backs_up_first(
    collection, time, path, next_release
):
    study(collection, time, rate=easy)
    ((attempts,),) = sql(path, "select count(*) from attempts")
    assert attempts
    before = dump(path)
    next_release("pass")
    open_collection(path, time.clock).close()
    assert sql(path, "select count(*), count(extra), (select count(*) from attempts) from log") == [
        (20, 0, attempts)
    ]
    (backup,) = path.parent.glob("*-backups/*")
    assert dump(backup) == before


@pytest.mark.parametrize(
    "fault", ["raise RuntimeError('could not')", "op.execute('delete from notes')"]
)
def test_a_failed_migration_changes_nothing(path, time, next_release, fault):
    before = dump(path)
    next_release(fault)
    with pytest.raises(Exception, match="could not"):
        open_collection(path, time.clock)
    assert dump(path) == before
