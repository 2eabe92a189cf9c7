"""A card's pictures in the terminal: sixel or kitty graphics, or else half-blocks."""
