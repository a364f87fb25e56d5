"""A USB stick: table files come in on it, and stories go out once the table agrees."""
