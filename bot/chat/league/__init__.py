"""This package does the league's work in a server: its boards, its announcements and the champion's role."""
