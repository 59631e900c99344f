"""The sections of `cmacsim explore`."""
