"""This package says who has entered a cup, who goes on, and who wins. A cup's hands are played at ordinary tables."""
