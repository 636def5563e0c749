"""Help, rules, strategy and practice."""
