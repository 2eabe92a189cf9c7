"""Spaced repetition and computed questions for machine learning, in the terminal."""
