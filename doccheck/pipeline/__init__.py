"""Scope, the steps, suppression and the gate."""
