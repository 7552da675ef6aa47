"""Practice questions. Each is a pure function of a skill's name and a seed."""
