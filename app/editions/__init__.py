"""What one export holds."""
