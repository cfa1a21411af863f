"""Rules about links, includes and paths."""
