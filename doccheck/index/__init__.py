"""What the code has."""
