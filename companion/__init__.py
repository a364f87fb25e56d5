"""The daemon that joins the rules to the hardware, and its command line."""
