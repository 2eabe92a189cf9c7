"""Every table, for migrations. A launch loads only `tables`, since each takes time to define."""

from studyknn.storage import import_tables, mock_tables, tables

__all__ = ["import_tables", "metadata", "mock_tables"]

metadata = tables.metadata
