"""What the Python adapters are made of. docs/adapter-protocol.md gives the protocol.

An adapter starts with `link.connect(name)` and `patches.install()`, and then uses:

link         `settings`, `requests()`, `reply()`, `note()`, `busy()`, `refuse()` and `finish()`.
source       `code_of(path)` compiles one of the bot's own files with the hooks that `chance` needs,
             as every later import of such a file does. `is_own_file(path)` tells them from libraries.
chance       `outcomes(attempt, request, settled)` calls `attempt(run)` once for each outcome of the
             bot's chance, or else notes `chance` and samples it. `attempt` runs the bot by
             `run.call(bot)`. Each result comes with its choices, a tuple of integers, which a later
             turn passes as `settled`. Raising `Stop` unwinds the bot past all its `except` clauses.
             Under the `weights` setting, `weighed` gives each result's probability too.
fingerprint  `of_frames(frames)` gathers variables, `by_name(variables)` digests each of them, and
             `differing(digests)` names those that are not known to be equal.
flow         `is_idle_name(name)`: the variable is only ever updated or shown. An adapter that reads
             moves from the screen sets `flow.may_show_move`, so that such output counts as a use.
outside      `findings()` tells of files, programs and threads by which state can get past the rest.
"""
