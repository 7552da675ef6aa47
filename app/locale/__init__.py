"""The gettext catalogues: `messages.pot` lists every sentence that a student can read."""
