"""The settings: every key in one table, and the TOML file that holds them."""
