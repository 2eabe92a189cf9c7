"""When cards return and in what order: pure functions of state, time and seed."""
