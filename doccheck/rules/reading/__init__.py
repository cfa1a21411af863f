"""Ways of reading a document that several rules share."""
