"""What to do about each launch: apply its row, tune it, or check it."""
