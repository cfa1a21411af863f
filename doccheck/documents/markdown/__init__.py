"""The reader of Markdown and its dialects."""
