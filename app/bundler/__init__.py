"""Joins the hand-written scripts, and trims BokehJS."""
