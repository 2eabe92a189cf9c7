"""The course: its map, and a lesson's pages and questions."""
