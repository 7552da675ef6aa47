"""The documented import path of `edition_of`."""

from regression_lab.app.editions.edition import edition_of

__all__ = ["edition_of"]
