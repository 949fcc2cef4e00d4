"""Step 1. From readings to moments: the looks that are going on, the twist that has ended, and the time unseen."""
