"""Starts the interface."""

import gc
import os
from typing import Any

from studyknn.services.collection import Collection


def launch(collection: Collection, first: str, *arguments: Any) -> int:
    """Run until the user quits, and return the exit code."""
    # Textual reads this on import. It paints on a tick, so at its usual 60 a key waits up to 17 ms.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from studyknn.tui.app import StudyApp

    app = StudyApp(collection, first, *arguments)
    gc.freeze()  # what is loaded by now stays for good, so no collection need look at it again
    gc.enable()
    app.run()
    return app.return_code or 0
