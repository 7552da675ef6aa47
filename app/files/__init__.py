"""Decoding input files and writing output files."""
