"""The mistake notebook: what was missed, and trying it again."""
