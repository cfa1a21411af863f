"""The rules. Each module below that has a `RULE` is one."""
