"""The reader of a Python module's docstrings."""
