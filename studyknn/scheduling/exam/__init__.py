"""Planning toward an exam: the fewest cards forgotten on the day, in the time that there is."""
