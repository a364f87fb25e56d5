"""The conversation: from what the table said or pressed to what it is told."""
