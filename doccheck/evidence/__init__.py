"""Answers the questions that claims ask of the repository."""
