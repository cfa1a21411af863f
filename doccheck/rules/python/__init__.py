"""Rules about Python names, calls and docstrings."""
