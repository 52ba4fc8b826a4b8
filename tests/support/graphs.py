"""Facts about mazes, worked out with none of the product's code."""

from collections import Counter, defaultdict


def links(passages):
    found = defaultdict(list)
    for a, b in passages:
        found[a].append(b)
        found[b].append(a)
    return found


def steps_from(start, passages):
    ways, steps, queue = links(passages), {start: 0}, [start]
    for cell in queue:
        for other in ways[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def is_spanning_tree(cells, passages):
    return len(passages) == cells - 1 and len(steps_from(0, passages)) == cells


def dead_ends(passages):
    return list(Counter(cell for passage in passages for cell in passage).values()).count(1)


def walls(mazes):
    """What makes exported mazes the same ones, wherever they are printed."""
    return [(maze["passages"], maze["start"], maze["finish"]) for maze in mazes]
