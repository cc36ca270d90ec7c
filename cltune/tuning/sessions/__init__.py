"""What each command does with a table and a target's launches."""
