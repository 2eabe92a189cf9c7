"""The kinds of computed question, and how answers to them are read and marked."""
