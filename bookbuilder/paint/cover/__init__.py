"""The cover. `plan` says what is on it and where, one of the `layouts` paints its front, and `wraparound` joins all."""
