"""A scene as data: its surfaces, what they hold, and the backdrop behind them."""
