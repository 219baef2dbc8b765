"""What the counterpart wants: priorities, leanings and limit."""
