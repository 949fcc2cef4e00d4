"""Step 5. What to rule, withdraw, call or ask."""
