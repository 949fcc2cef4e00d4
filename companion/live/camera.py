from companion.live.reader import CameraReader

CameraService = CameraReader
