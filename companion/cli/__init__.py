"""The `companion` command. docs/commands.md is its manual."""
