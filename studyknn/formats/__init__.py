"""One reader or writer per file format, to and from model types."""
