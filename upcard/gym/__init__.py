"""Blackjack for Gymnasium. Importing this registers `Upcard/Blackjack-v0`.

See docs/reinforcement-learning.md.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "upcard.gym needs Gymnasium. Install Upcard with its gym extra: "
        'in a clone, run pip install ".[gym]".',
        name=error.name,
    ) from error

gymnasium.register(
    "Upcard/Blackjack-v0",
    entry_point="upcard.gym.single:make",
    vector_entry_point="upcard.gym.vector:VectorBlackjack",
    # The environments check the order of calls themselves, which is quicker than a wrapper.
    order_enforce=False,
    disable_env_checker=True,
)
