"""Real servers, sockets and faults for the tests and the benchmarks."""
