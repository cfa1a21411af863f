"""The distributions that a repository builds."""
