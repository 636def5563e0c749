"""The league's policy, as plain functions: which rounds count, when periods turn, and who is champion."""
