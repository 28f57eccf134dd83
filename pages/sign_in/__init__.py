"""Sign-in for a team's server, in front of every page, download and upload."""
