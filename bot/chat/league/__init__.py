"""The league's work in a server: boards, announcements and the champion's role."""
