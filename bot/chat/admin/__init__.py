"""This package lets admins change a server's settings and moderate its league."""
