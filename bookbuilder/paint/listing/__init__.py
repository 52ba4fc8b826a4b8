"""The pictures for a shop, as marks: which pages they show, where those lie, and the words round them."""
