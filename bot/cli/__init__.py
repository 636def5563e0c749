"""The holecard command: it parses, wires and reports."""
