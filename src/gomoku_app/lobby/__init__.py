"""The host's lobby, and what the host and its visitors say to each other."""
