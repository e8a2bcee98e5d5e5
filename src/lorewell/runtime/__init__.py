"""One process: its store and providers, and the threads that run jobs, delegations and watches."""
