"""Formulas: LaTeX parsed to MathML, and that laid out in rows of Unicode."""
