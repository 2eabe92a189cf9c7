"""The mistake notebook's screens."""
