"""What the lessons say, checked."""
