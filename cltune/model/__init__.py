"""What the other packages talk about: launches, configurations, limits, outcomes and reasons."""
