"""Puts results into words: for the terminal, as HTML, as JUnit XML and as Markdown."""
