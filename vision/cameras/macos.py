"""What macOS asks of a program that uses a camera. On other systems these do nothing special."""

import sys
import time
from importlib import import_module

_NOT_ANSWERED = 0  # AVAuthorizationStatusNotDetermined
_POLL_S = 0.1


def ask_permission(patience_s: float) -> bool:
    """Whether the user has answered, yes or no. OpenCV asks too, but fails at once without waiting for the answer."""
    if not _is_macos():
        return True
    framework = import_module("AVFoundation")
    devices, video = framework.AVCaptureDevice, framework.AVMediaTypeVideo

    def is_answered() -> bool:
        return bool(devices.authorizationStatusForMediaType_(video) != _NOT_ANSWERED)

    if not is_answered():
        devices.requestAccessForMediaType_completionHandler_(video, lambda granted: None)
    deadline = time.monotonic() + patience_s
    while not is_answered() and time.monotonic() < deadline:
        time.sleep(_POLL_S)
    return is_answered()


def idle(seconds: float) -> None:
    """How the main thread should wait: macOS tells of a camera that is plugged in only through its run loop."""
    if _is_macos():
        foundation = import_module("Foundation")
        foundation.NSRunLoop.currentRunLoop().runUntilDate_(foundation.NSDate.dateWithTimeIntervalSinceNow_(0.01))
    time.sleep(seconds)


def _is_macos() -> bool:
    return sys.platform == "darwin"
