"""Trains the networks in `vision/weights` on rendered images alone. The only code that needs PyTorch."""
