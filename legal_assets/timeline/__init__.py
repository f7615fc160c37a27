"""Pure: dated facts about a provision, to its status on a day. Nothing here reads the catalogue."""
