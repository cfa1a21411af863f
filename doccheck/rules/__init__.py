"""The rules. Each module here that has a `RULE` is one; `reading/` holds what they share."""
