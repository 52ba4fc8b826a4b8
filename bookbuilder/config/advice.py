"""What people usually mean by a key or a value that the schema does not have."""

_OWN_PAGE = (
    "A page of your own goes under front, back, before or after, as {title: ..., text: ...} or {image: FILE}. "
    "A list under front or back replaces the theme's, so name the pages to keep too: front: [title, copyright, ...]."
)
_FRAME = "A border or background image is a chapter's frame, such as frame: border.png."
_TRIM = "The size of the pages is the book's trim, such as trim: a4."

FOR_KEYS = {
    "age": "Set a chapter's difficulty: first is for about ages 2 to 4, beginner 3 to 5, easy 5 to 7, medium 7 to 10.",
    "level": "Did you mean difficulty?",
    **dict.fromkeys(("students", "names", "class", "children", "class_list"), "Did you mean pupils?"),
    "mazes": "A chapter's count is its number of mazes.",
    **dict.fromkeys(("introduction", "foreword", "preface"), _OWN_PAGE),
    "border": _FRAME,
    "background": _FRAME,
    "task": "Write it under the chapter's pictures: pictures: {task: Find the way home.}",
    "page_size": _TRIM,
    "paper_size": _TRIM,
}
FOR_MISPLACED_KEYS = {
    "size": f"{_TRIM} The size of the mazes is a chapter's key.",
    "text": "For a shape made of letters, write shape: {text: Maya}. Built-in phrases are changed at the left edge.",
}
FOR_VALUES = {
    "paper": _TRIM,
    "front": _OWN_PAGE,
    "back": _OWN_PAGE,
    "before": _OWN_PAGE,
    "after": _OWN_PAGE,
    "pictures": "For a pair of your own, write {start: cat.png, finish: fish}.",
}
