"""The one parser of card text."""
