"""The front ends for Python and the shell."""
