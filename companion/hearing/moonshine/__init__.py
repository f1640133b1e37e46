"""The default engine: Moonshine tiny, decoded against the lexicon."""
