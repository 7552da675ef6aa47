"""The exported page: its shell, home page and library bundle."""
