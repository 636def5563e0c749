"""Text that is in no language yet, and the catalogues that give it one."""
