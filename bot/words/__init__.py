"""What both front ends say about tables, odds and rules."""
