"""This package holds what is live: open tables, cups, drills and the advisor's work. It knows no front end."""
