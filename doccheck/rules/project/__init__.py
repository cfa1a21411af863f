"""Rules about packaging, settings and the environment."""
