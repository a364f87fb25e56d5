"""Makes the tagger that understands natural wordings. The box itself never runs any of this."""
