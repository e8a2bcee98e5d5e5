"""Stand-ins for outside services, real servers of the tests' own, and builders of sample files."""
