"""Ready-made workflows, and ways to compose and run them."""
