"""The opt-in second tier: language models read prose, and a gate checks what they say."""
