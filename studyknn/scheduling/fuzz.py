"""A small seeded shift of each interval, so that cards learned together drift apart."""

# Days of shift allowed per day of interval, within each band. The figures are Anki's.
_BANDS = ((2.5, 7.0, 0.15), (7.0, 20.0, 0.1), (20.0, float("inf"), 0.05))


def fuzzed(interval: float, draw: float, shortest: int, longest: int) -> int:
    """A whole number of days near the interval, chosen by a draw from [0, 1)."""
    shortest = min(shortest, longest)
    interval = min(max(interval, shortest), longest)
    reach = sum(rate * max(0, min(interval, end) - start) for start, end, rate in _BANDS)
    if reach:
        reach += 1
    low = max(shortest, round(interval - reach))
    high = min(longest, round(interval + reach))
    return low + int(draw * (high - low + 1))
