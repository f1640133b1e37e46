"""Small things that many parts need: errors, folders, downloads, child processes and samples of sound."""
