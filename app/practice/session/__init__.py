"""A student’s practice: the question view, attempts, mastery and review. All are compiled."""
