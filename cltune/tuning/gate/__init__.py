"""The one gate: nothing is stored unless it is legal, the same, faster and repaid."""
