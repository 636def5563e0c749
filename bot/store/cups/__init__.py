"""This package stores cups, both running and ended."""
