"""TextWorldExpress's eight games."""
