"""Runs a Python bot for notakto, by the protocol in docs/internals/adapter-protocol.md.

`link` talks to notakto and to the bot. `chance` runs a move once for each outcome of its draws.
`state` finds what a move changes, and what it touches that is not known to be pure.
"""
