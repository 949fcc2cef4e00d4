"""Step 4. The likeliest histories of the cube, and the chance that it is none of them."""
