"""Step 3. What may happen next to a cube, how likely that is, and how long it takes."""
