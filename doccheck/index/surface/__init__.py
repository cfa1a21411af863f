"""What a snapshot offers its readers, as one table, and how two snapshots differ in it."""
