"""This package is the `holecard` command, which reads its arguments, wires the parts together and reports."""
