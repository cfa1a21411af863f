"""The reader of Jupyter notebooks."""
