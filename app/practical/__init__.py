"""The practical: a Jupyter notebook in steps, with blanks, hints and checks."""
