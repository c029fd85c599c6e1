"""An experiment to take away: as tables, and as a script."""
