"""This package has what messages are built from and sent with. It knows nothing of any particular message."""
