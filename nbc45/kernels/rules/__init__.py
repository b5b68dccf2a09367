"""The search for a short list of rules."""
