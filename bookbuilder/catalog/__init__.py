"""What a config can choose from, as data: printers, themes, languages, pictures and colors."""
