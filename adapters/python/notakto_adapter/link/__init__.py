"""Requests in, replies and notes out; loading the bot, and reading its answers."""
