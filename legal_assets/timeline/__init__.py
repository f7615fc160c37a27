"""Pure: dated facts about an act, to its wording and status on a day. Nothing here reads the catalogue."""
