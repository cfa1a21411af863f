"""The repository's command lines, worked out from the code that declares them.

`interpreter` traces that code over plain values, and one module per framework supplies what its
functions do. Nothing is imported or run. What can't be traced leaves a command open.
"""
