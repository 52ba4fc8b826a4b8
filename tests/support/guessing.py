"""How often a child who does no sum would take the right way at a quiz's forks. Run it for the table in the docs."""

from collections import defaultdict
from itertools import pairwise
from math import dist
from statistics import fmean

from graphs import links
from making import made

GLANCE, LOOK = 4, 6  # cells ahead


def _habits(puzzle, onward, before, fork, first):
    """How much each habit likes the way that starts with `first`."""
    at, texts = puzzle.mesh.centers, {token.cell: token for token in puzzle.tokens}
    ways, run, finish = [[first]], [first], puzzle.finish.cell
    for way in ways:
        ways += [[*way, cell] for cell in onward[way[-1]]]
    while len(onward[run[-1]]) == 1 and run[-1] != finish:
        run += onward[run[-1]]
    came, goes = (complex(*at[b]) - complex(*at[a]) for a, b in ((before, fork), (fork, first)))
    depth, is_out = len(ways[-1]), min((len(way) for way in ways if way[-1] == finish), default=99)
    return {
        "straight on": (goes / came).real / abs(goes / came) > 0.8,
        "toward the finish": -round(dist(at[first], at[finish])),
        "longer to its next fork or end": len(run),
        "leads to a question": run[-1] in texts and texts[run[-1]].role == "question",
        f"no end within {GLANCE} cells": depth > GLANCE or is_out <= GLANCE,
        f"longer, looking {LOOK} cells ahead": min(depth, LOOK),
        "longer, followed to its end": depth,
        "larger answer": int(texts[first].text),
    }


def lucky_shares(puzzles):
    """For each habit, the share of the questions on the routes that it gets right. A tie is settled by a coin."""
    luck = defaultdict(list)
    for puzzle in puzzles:
        joined, parent, onward = links(puzzle.passages), {puzzle.start.cell: None}, {}
        for cell in (queue := [puzzle.start.cell]):
            onward[cell] = [other for other in joined[cell] if other != parent[cell]]
            parent |= dict.fromkeys(onward[cell], cell)
            queue += onward[cell]
        back = [puzzle.finish.cell]
        while parent[back[-1]] is not None:
            back.append(parent[back[-1]])
        asked = {token.cell for token in puzzle.tokens if token.role == "question"}
        for right, fork in (step for step in pairwise(back) if step[1] in asked):
            liking = {way: _habits(puzzle, onward, parent[fork], fork, way) for way in onward[fork]}
            for habit, own in liking[right].items():
                every = [one[habit] for one in liking.values()]
                luck[habit].append((own == max(every)) / every.count(max(every)))
    return {habit: fmean(shares) for habit, shares in luck.items()}


if __name__ == "__main__":
    samples = [{"difficulty": level} for level in (1, 2, 3, 4)]
    samples += [{"difficulty": 2, "scene": "farm", "view": view} for view in ("roads", "walled")]
    columns = [lucky_shares(made(seed, puzzle="quiz", **keys) for seed in range(40)) for keys in samples]
    for habit in columns[0]:
        print(f"| {habit} |", " | ".join(f"{100 * column[habit]:.0f}" for column in columns), "|")
