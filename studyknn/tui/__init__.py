"""The Textual interface: one screen per file, shared widgets and one stylesheet."""
