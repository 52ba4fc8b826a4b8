"""Emoji, users' images and geometric figures, as outlines and silhouettes."""
