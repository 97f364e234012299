"""ALFWorld's six kinds of household task."""
