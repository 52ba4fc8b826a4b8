# ruff: noqa
# fmt: off
from bookbuilder.base.errors import Typed as Typed  # MOVED
from bookbuilder.base.errors import Verbatim as Verbatim  # MOVED
from bookbuilder.base.errors import typed_at as typed_at  # MOVED
from bookbuilder.base.errors import made_of as made_of  # MOVED
from bookbuilder.base.errors import joined as joined  # MOVED
from bookbuilder.base.errors import key_of as key_of  # MOVED
