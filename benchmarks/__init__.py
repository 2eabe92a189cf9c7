"""Speed and planning figures. Run one with `python -m benchmarks.NAME`."""
