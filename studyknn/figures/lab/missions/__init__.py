"""Goals to reach in the lab. `mission_list.py` names them, and `rules.py` finds their rules."""
