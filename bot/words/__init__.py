"""This package has the words about tables, odds and rules that Discord and the terminal share."""
