"""Clients of the public services. Each checks every reply, since a block page comes with HTTP 200."""
