"""`holecard doctor`: checking an installation, and saying how to mend it. It changes no setting and no data."""
