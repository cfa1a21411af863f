"""What a document refers to, in any format."""
