"""The league's work in a server: announcements, the champion's role, and erasing a person."""
