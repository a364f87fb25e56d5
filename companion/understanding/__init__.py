"""What people mean when they address the companion in their own words."""
