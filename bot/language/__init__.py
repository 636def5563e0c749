"""This package holds text that is in no language yet, and the catalogues that translate it."""
