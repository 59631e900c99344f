"""Plants faults in the RTL at random, and counts those that cmacsim verify finds."""
