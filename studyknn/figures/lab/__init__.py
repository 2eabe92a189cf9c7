"""The lab's experiments: their settings, and the picture and readings that follow."""
