"""The Python of a project: its modules, definitions and signatures."""
