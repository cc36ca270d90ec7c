"""Where launches come from: a script, a command, a suite or a capture. A target yields them, and decides nothing."""
