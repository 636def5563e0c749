"""A cup: who has entered, who goes on, and who wins. Its hands are played at ordinary tables."""
