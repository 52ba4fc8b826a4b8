"""Proves the maze as a bare one: no scenery may come near its walls, its ways or its arrows."""

from bookbuilder.views.bare.proving import PROVING as BARE

PROVING = BARE
