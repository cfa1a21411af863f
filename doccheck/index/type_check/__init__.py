"""Has the type checker ty read the examples, and says which of our symbols it objects to."""
