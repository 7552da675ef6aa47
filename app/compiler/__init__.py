"""Compiles Python to JavaScript. See docs/compiled-python.md."""
