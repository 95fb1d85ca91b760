"""A room that is open on this node: its copy of the log, its watchers, presence, chat and timer."""
