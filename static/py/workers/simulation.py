"""The worker that plays the Lab's rounds."""

from game.app.lab.simulation_service import answer
from workers.browser_engine import use_browser_engine

use_browser_engine()
handle = answer
