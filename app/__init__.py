"""The labs, the page that holds them and the command line."""
