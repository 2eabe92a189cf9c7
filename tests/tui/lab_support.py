from textual import events


async def press(user, *keys):
    """And wait for the lab's redraw, which comes a moment after the keys."""
    await user.press(*keys)
    while getattr(user.app.screen, "_stale", False):
        await user.pilot.pause(0.005)
    await user.pilot.pause()


def star(user):
    """Its column and row in the picture. A mission's goal, above that, may name it too."""
    top = user.app.screen.query_one("#picture").region.y
    rows = enumerate(user.text.split("\n")[top:], top)
    return next((line.index("★"), row) for row, line in rows if "★" in line)


async def drag(user, start, end):
    moves = (events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)
    for kind, (column, row) in moves:
        user.send(kind(None, column, row, 0, 0, 1, False, False, False))
        await user.settle()
    await press(user)
