"""The lesson card: its records, its markup, and the checks of a task's goal and answer."""
