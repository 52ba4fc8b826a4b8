"""Which pages a book has, in what order, and on which sheets."""
