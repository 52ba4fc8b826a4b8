"""The maze as straight runs and neat bends that cross over and under: pipes, railways, streets."""
