"""This package is the Discord front end."""
