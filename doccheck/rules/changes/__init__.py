"""What a change made stale, found by starting from the code."""
