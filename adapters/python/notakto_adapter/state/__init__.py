"""Compares all that a bot can reach, and guards all that is not on the allow-list."""
