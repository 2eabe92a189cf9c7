"""The figures that lessons need beyond those of the cards."""
