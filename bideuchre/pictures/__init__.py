"""Cards as SVG, the rules as a page to print, and what a notebook shows."""
