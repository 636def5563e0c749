"""This package is `holecard doctor`, which checks an installation and says how to mend it.

It changes no setting and no data.
"""
