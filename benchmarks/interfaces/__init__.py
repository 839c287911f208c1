"""Time every query through Python, SQL, HTTP and the command line, in English and Japanese."""
