"""Which emoji are cut off flat below the shoulders. Model-labelled, by looking at the people of the font."""

_BUSTS = "👮👰👷👸💁💂💆💇🕵🙅🙆🙋🙍🙎🎅🤦🤰🤱🤵🤶🤷🥷🧏🧕🧖🧙🧛🧝🧟🫃🫄👤👥👲👳🙇🤹"
_HEADS = "🧑👨👩"  # with a trade's tool joined to it, each gets shoulders
_TOOLS = "⚕⚖✈🌾🍳🍼🎄🎓🎤🎨🏫🏭💻💼🔧🔬🚀🚒"


def is_bust(character: str) -> bool:
    return character[0] in _BUSTS or (character[0] in _HEADS and character[-1] in _TOOLS)
