"""Clients of the public services. Each checks the shape of a reply, since a block page comes with HTTP 200."""
