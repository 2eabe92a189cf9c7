"""One small class per kind of question, grouped by subject."""
