"""A question or an answer that is too long for its cell has a mark there, and stands in a list under the maze."""

from string import ascii_lowercase, ascii_uppercase

from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.puzzle import Puzzle


def answers_by_question(puzzle: Puzzle) -> dict[int, list[int]]:
    """Their cells, in the mesh's order, which gives nothing away. An answer goes with the nearest question."""
    cells = {role: sorted(t.cell for t in puzzle.tokens if t.role == role) for role in ("question", "answer")}
    links, found = links_of(len(puzzle.mesh), puzzle.passages), {cell: list[int]() for cell in cells["question"]}
    steps, from_start = {cell: flood(links, [cell]) for cell in found}, flood(links, [puzzle.start.cell])
    for cell in cells["answer"] if found else ():
        found[min(found, key=lambda asked: (steps[asked][cell], from_start[asked]))].append(cell)
    return found


def _nth(letters: str, n: int) -> str:
    return letters[n % len(letters)] * (1 + n // len(letters))


def marks_for(puzzle: Puzzle, too_long: set[int]) -> dict[int, str]:
    """A token has the same mark on every page. All questions give way together, and so do the answers to one."""
    asked, marks = answers_by_question(puzzle), dict[int, str]()
    in_figures = any(token.text[:1].isdigit() for token in puzzle.tokens if token.role == "answer")
    order = [cell for answers in asked.values() for cell in answers]
    for n, (question, answers) in enumerate(asked.items()):
        if not too_long.isdisjoint(asked):
            marks[question] = _nth(ascii_uppercase, n) if in_figures else str(n + 1)
        if not too_long.isdisjoint(answers):
            marks |= {cell: _nth(ascii_lowercase.replace("l", ""), order.index(cell)) for cell in answers}
    return marks
