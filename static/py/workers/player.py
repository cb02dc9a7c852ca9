"""The worker that runs the user's own code. A worker cannot reach the page or its storage."""

from game.app.code.player_service import PlayerService
from workers.browser_engine import use_browser_engine

use_browser_engine()
_service = PlayerService()
handle, connect = _service.answer, _service.connect
