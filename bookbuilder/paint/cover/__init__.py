"""The cover: its sheet, front, back and barcode."""
