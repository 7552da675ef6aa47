"""Computes the bundled fits in data/*.json with scikit-learn."""
