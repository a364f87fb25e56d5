"""The companion's manners: from what the table said or pressed to what it is told."""
