"""This package stores what is known of a person."""
