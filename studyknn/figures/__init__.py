"""The engine's results as plain shapes, which the terminal and SVG both draw."""
