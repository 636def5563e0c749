"""The league's policy, as plain functions: which rounds count, when weeks turn, and who is champion."""
