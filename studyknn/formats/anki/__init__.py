"""Anki's packages, text files, templates and HTML."""
