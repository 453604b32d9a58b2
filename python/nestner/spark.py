"""The PySpark transformers. They are defined under their Java names, where a saved pipeline looks for them."""

from org.nestner.spark import ColumnRedactor, MentionFinder

__all__ = ["ColumnRedactor", "MentionFinder"]
