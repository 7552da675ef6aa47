"""The hand-in format, and the parts of it that an export prepares."""
