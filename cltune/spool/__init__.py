"""What cltune and the layer say to each other: the plan, offers, the log and times."""
