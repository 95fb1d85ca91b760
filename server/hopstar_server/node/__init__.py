"""The rooms that are live in this process: their copies, watchers, timers and CPUs."""
