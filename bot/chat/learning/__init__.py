"""This package holds the messages of help, rules, strategy and practice."""
