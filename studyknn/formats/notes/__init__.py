"""Cards in Markdown notes, as other tools and people mark them. `choosing` is the way in."""
