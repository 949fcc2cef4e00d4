"""What this cube, these markers and this light look like."""
