"""The real host on a virtual clock, with no devices: `replay`, `judge`, `demo` and the tests."""
