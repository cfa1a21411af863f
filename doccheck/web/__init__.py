"""Evidence from the web. Nothing here runs unless the web is asked for by name."""
