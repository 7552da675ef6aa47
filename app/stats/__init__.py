"""Statistics in plain Python, which runs in CPython and, compiled, in the browser."""
