"""A maze's pen, markers and tokens, as marks: on its page, or alone."""
