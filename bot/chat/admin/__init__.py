"""A server's settings, and moderating its league."""
