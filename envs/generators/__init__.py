"""The built-in TextWorld games. The compiler's process calls a module's `generate(seed, size)`."""
