"""The HTTP API, which also serves the viewer. docs/http-api.md describes it."""
