"""From face readings to a whole cube: steady looks, which faces they are, and the legal cube that fits them."""
