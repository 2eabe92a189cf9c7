"""The classes' colours: Okabe and Ito's set for colour-blind readers, darkened for a light page."""

CLASS_COLOURS = {
    "dark": ("#56b4e9", "#e69f00", "#2fbf94", "#cc79a7", "#f0e442", "#f0763b"),
    "light": ("#0072b2", "#b85c00", "#007a5a", "#a6508a", "#756b00", "#444444"),
}
