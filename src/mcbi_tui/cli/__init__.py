"""The `mcbi` command: one module a subcommand."""
