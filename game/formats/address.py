"""Where `upcard serve` puts the page."""

HOST = "127.0.0.1"
# Browsers keep saved games per port, so the usual one should not vary.
DEFAULT_PORT = 8021
LOCAL_PAGE = f"http://{HOST}:{DEFAULT_PORT}/"
