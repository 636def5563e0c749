"""This package is the league's policy, as plain functions: which rounds count, when periods turn, and who wins."""
