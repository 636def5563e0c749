"""What is live: open tables, drills and the advisor's work. It knows no front end."""
