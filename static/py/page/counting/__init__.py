"""The Count tab: its four steps, and what unfolds beneath them."""
