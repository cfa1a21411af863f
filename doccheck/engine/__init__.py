"""Scope, checking, comparison with the base, suppression, baselines and fixes."""
