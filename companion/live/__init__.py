"""From frames to the log: the camera, the referee's session, and recorded videos. It knows nothing of the web."""
