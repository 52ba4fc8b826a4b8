"""Emoji, our own figures and users' images, as marks."""
