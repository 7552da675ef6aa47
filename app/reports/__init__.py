"""Text reports: the answer key and a fit's summary."""
