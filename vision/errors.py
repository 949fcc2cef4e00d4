"""What vision and calibration raise for input that people can put right."""


class VisionError(Exception):
    """A picture, video, camera or profile that cannot be used. The message is one sentence for people."""
