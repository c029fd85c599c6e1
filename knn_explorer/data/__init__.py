"""Where rows come from: built-in sets, generators, tables and drawings."""
