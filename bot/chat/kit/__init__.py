"""What messages are built from and sent with. It knows nothing of any one message."""
