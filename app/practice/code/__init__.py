"""The scikit-learn programs that the code skills ask about."""
