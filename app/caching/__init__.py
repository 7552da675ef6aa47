"""Caches: in memory between scenes, and on disk between exports."""
