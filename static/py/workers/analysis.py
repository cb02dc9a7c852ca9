"""The worker that works out exact values."""

from game.app.edge.analysis_service import answer
from workers.browser_engine import use_browser_engine

use_browser_engine()
handle = answer
