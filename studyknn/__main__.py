"""Starts the `studyknn` command, with Python set for a quick launch."""

import gc
import sys


def launch() -> None:
    gc.disable()  # loading makes many objects and no garbage; `cli.main` switches it on again
    # The program never uses the network, and asyncio would spend 4 ms on loading TLS.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    # A finished frame would otherwise wait up to 5 ms for the thread that writes it.
    sys.setswitchinterval(0.001)
    from studyknn.cli.main import main

    main()


if __name__ == "__main__":
    launch()
