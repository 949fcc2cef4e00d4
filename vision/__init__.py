"""Frames in, face readings out. Knows nothing of turns or scores."""
