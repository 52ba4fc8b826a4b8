"""Does to a config what a refusal's printed words say, as its reader would. It never looks at a remedy's data."""

import copy
import re

import yaml

_BOOK_KEYS = ("trim", "theme", "printer", "pages", "answers")
_LISTS = {"chapter": "chapters", "volume": "volumes"}
_ASIDES = r" (?:It may also|Some of it|A chapter with|For more mazes|Of so long).*"


def written(keys):
    return yaml.safe_dump(keys, sort_keys=False, width=1000)


def remedies(said):
    """For each problem that a command printed: its line, and for each of its remedies the things to do."""
    found = []
    for line, words in re.findall(r"^\S+yaml:(\d+): .*\n(?:    .*\n)?  (.*)", said, re.M):
        words = re.sub(_ASIDES, "", words).replace("The nearest that fits is", "write").replace(". With it,", ", and")
        found.append((int(line), [one.split(", and ") for one in words.removesuffix(".").split(". Or ")]))
    return found


def _chapter_at(keys, line):
    """The index of the chapter that is written on a line."""
    root = yaml.compose(written(keys))
    chapters = next(value for name, value in root.value if name.value == "chapters").value
    return max((n for n, one in enumerate(chapters) if one.start_mark.line < line), default=0)


def _mapping(keys, chapter, name, where):
    if not where:
        return keys if name in _BOOK_KEYS else keys["chapters"][chapter]
    for part in reversed(where.split(" of ")):
        kind, _, which = part.partition(" ")
        if kind in _LISTS:
            keys = keys[_LISTS[kind]][int(which) - 1]
        else:
            keys = keys["variants"][which] if kind == "variant" else keys[int(which) if which else kind]
    return keys


def _do(keys, chapter, thing):
    thing, _, where = (thing[0].lower() + thing[1:]).partition(" in ")
    if found := re.fullmatch(r"write level: (.*) for (.*)", thing):
        named = [pupil for pupil in keys["pupils"] if isinstance(pupil, dict) and pupil["name"] in found[2].split(", ")]
        assert len(named) == len(found[2].split(", "))
        for pupil in named:
            pupil["level"] = found[1]
    elif found := re.fullmatch(r"write none as item (\d+) of (\w+)", thing):
        _mapping(keys, chapter, found[2], where)[found[2]][int(found[1]) - 1] = "none"
    elif found := re.fullmatch(r"(?:shorten|leave) item (\d+) of story (?:to (\d+) words?|empty)", thing):
        story, index = _mapping(keys, chapter, "story", where)["story"], int(found[1]) - 1
        story[index] = " ".join(story[index].split()[: int(found[2] or 0)])
    elif found := re.fullmatch(r"remove (\w+)", thing):
        del _mapping(keys, chapter, found[1], where)[found[1]]
    else:
        assert thing.startswith("write "), f"no reader could follow this: {thing}"
        [(name, value)] = yaml.safe_load(thing.removeprefix("write ")).items()
        _mapping(keys, chapter, name, where)[name] = value


def followed(keys, said):
    """Yields the config with each problem's first remedy, and then with each other remedy in place of its first."""
    problems = remedies(said)
    assert problems, said
    others = [(n, k) for n, (_, own) in enumerate(problems) for k in range(1, len(own))]
    for chosen in [(0, 0), *others]:
        new, done = copy.deepcopy(keys), set()
        for n, (line, own) in enumerate(problems):
            chapter = _chapter_at(keys, line)
            for thing in own[chosen[1] if n == chosen[0] else 0]:
                if (chapter, thing) not in done:  # two problems of one chapter have the same remedies
                    _do(new, chapter, thing)
                done.add((chapter, thing))
        yield new
