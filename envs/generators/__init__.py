"""The built-in TextWorld games. Each module has `generate(seed, size)`, which the compiler's process calls."""
