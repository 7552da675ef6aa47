"""Base classes and helpers shared by several labs."""

from regression_lab.app.labs.common.versions import check_versions

check_versions()  # before any import that would fail on an older Panel
