"""The tables that remember what was imported."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from studyknn.storage.tables import metadata

# What each file held when it was last imported, as `ImportedFile` describes. A path has several
# rows if different files were imported from it. A card may stand in several files.
imported_files = Table(
    "imported_files",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", Text, nullable=False),
    Column("decks", JSON, nullable=False),
    Column("note_ids", JSON, nullable=False),
    Column("dropped_ids", JSON, nullable=False),
    Column("tagged_ids", JSON, nullable=False),
    Column("aliases", JSON, nullable=False),
)

# The folders and files whose changes are taken in at each launch, as `Followed` describes.
followed = Table(
    "followed",
    metadata,
    Column("path", Text, primary_key=True),
    Column("deck", Text),
    Column("encoding", Text),
    Column("separator", Text),
    Column("stamps", JSON, nullable=False),
    Column("faults", JSON, nullable=False),
)

# The `anki_` tables hold what Anki's packages said when they were last imported. With them a note
# goes back unharmed, and a change made in Anki is told from one made here.
anki_types = Table(
    "anki_types",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("anki_id", Integer, nullable=False),  # a type has a row for each of its versions
    Column("definition", Text, nullable=False),  # JSON, as in Anki's schema 11
    Column("media", Text, nullable=False),  # JSON: our name for each file, by Anki's
)

anki_notes = Table(
    "anki_notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guid", Text, nullable=False, unique=True),
    Column("anki_id", Integer, nullable=False),
    Column("type_id", ForeignKey("anki_types.id"), nullable=False),
    Column("modified_at", Integer, nullable=False),
    Column("tags", Text, nullable=False),
    Column("fields", Text, nullable=False),
    Column("media", Text, nullable=False),  # the same for its files that were renamed, or empty
)

# Each note whose guid is Anki's. Several may share one original, and a text file gives none.
anki_links = Table(
    "anki_links",
    metadata,
    Column("note_id", ForeignKey("notes.id"), primary_key=True),
    Column("original_id", ForeignKey("anki_notes.id")),
    # What the original was read as, so that any later change shows. The sides as checksums.
    Column("front_sum", Integer),
    Column("back_sum", Integer),
    Column("type", Text),
    Column("tags", Text),
    Index("links_by_original", "original_id"),
)

anki_cards = Table(
    "anki_cards",
    metadata,
    Column("card_id", ForeignKey("cards.id"), primary_key=True),
    Column("anki_id", Integer, nullable=False),
    Column("ordinal", Integer, nullable=False),
    Column("modified_at", Integer, nullable=False),
    Column("deck", Text, nullable=False),
    Column("deck_id", ForeignKey("decks.id"), nullable=False),  # where an import last put it
    Column("suspended", Boolean, nullable=False),
    Column("unaskable", Boolean, nullable=False),  # and so suspended here, whatever it is there
    Column("flag", Integer, nullable=False),
    Column("due", Integer),  # a day or an instant; null while the card is new
    Column("last_at", Integer, nullable=False),  # of its last answer or reset there, or 0
)

anki_limits = Table(
    "anki_limits",
    metadata,
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
    Column("new_per_day", Integer),
    Column("reviews_per_day", Integer),
)
