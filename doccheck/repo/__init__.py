"""git and files: snapshots, changes and history."""
