"""Is a kernel independent of its work-group shape? Sees only text."""
