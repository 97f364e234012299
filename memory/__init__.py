"""Triplets with their history, episodes, the map, recall and the store."""
