"""What tests and benchmarks play on: a virtual table, a virtual room, synthetic voices and a live box."""
