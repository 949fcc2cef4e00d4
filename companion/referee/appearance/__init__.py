"""Step 2. How well each look fits each colour and marker, by what has been learned of this cube."""
