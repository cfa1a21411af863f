"""Rules about command lines."""
