"""A seeded renderer of cubes, markers, hands and light. It makes the training data, the fixtures and the demo."""
