"""Finds the code that bears on a statement in prose."""
