"""Collects hand-ins and makes the mark sheet."""
