from companion.live.services import LiveServices

Studio = LiveServices
