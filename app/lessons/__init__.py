"""Parses a `lesson.toml`, validates it against its lab, and renders its templates."""
