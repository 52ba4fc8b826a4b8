"""The maze as straight runs and neat bends that cross over and under: pipes, railways, streets, canals and tubes.

The hero and the goal stand in two *yards*. A *stripe* is one band of a material's ink, and a *fitting* a drawing that
is made for a way, such as a valve or a buffer.

    laying     blocks.py, measures.py
    placing    pieces.py, lines.py
    painting   material.py, stripes.py, buildings.py, ends.py, and line_drawing.py
"""
