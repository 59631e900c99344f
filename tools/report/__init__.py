"""Draws the results of a cmacsim command as one self-contained page."""
